package publish

import (
	"cmp"
	"encoding/json"
	"errors"
	"html"
	"path"
	"slices"
	"strings"

	"github.com/inkling/inkling/static/src"
	"github.com/inkling/inkling/wasm/message"
)

// Front returns the files that lead to a site's assets: its page, manifest and service worker.
func Front(site message.Site) (Files, error) {
	title := cmp.Or(site.Title, "Inkling")
	description, describeErr := json.Marshal(site)
	manifest, manifestErr := manifestOf(title, site.Icons)
	files := Files{serviceWorkerName: src.ServiceWorker}
	manifestURL := files.add("app.webmanifest", manifest)
	all := append(fixedFiles(site), site.Starter, site.MNIST.Train.URL, site.MNIST.Test.URL, manifestURL)

	var pairs []string
	for name, text := range map[string]string{
		"Site": string(description), "Files": strings.Join(all, " "),
		"Title": title, "TabTitle": cmp.Or(site.Title, "Inkling: teach a network to read handwriting"),
		"Icon": site.Icons.Vector, "SquareIcon": site.Icons.Square, "Manifest": manifestURL, "Style": site.Style, "Script": site.Script,
	} {
		pairs = append(pairs, "{{"+name+"}}", html.EscapeString(text))
	}
	// html/template would add much to the worker's size, and every place is plain text or a quoted attribute.
	files[indexName] = []byte(strings.NewReplacer(pairs...).Replace(src.Index))
	return files, errors.Join(describeErr, manifestErr)
}

// fixedFiles are those that publishing copies as they are.
func fixedFiles(site message.Site) []string {
	icons := site.Icons
	return slices.Concat(site.Programs, []string{site.Script, site.Worker, site.Style, icons.Vector, icons.Small, icons.Large, icons.Square})
}

// manifestOf writes URLs from the folder of the assets, where the manifest lies.
func manifestOf(title string, icons message.Icons) ([]byte, error) {
	icon := func(url, sizes, purpose string) map[string]string {
		return map[string]string{"src": path.Base(url), "sizes": sizes, "type": "image/png", "purpose": purpose}
	}
	return json.Marshal(map[string]any{
		"name": title, "start_url": "../", "scope": "../", "display": "standalone",
		"background_color": "#f5f4f8", "theme_color": "#4f46e5",
		"icons": []any{icon(icons.Small, "192x192", "any"), icon(icons.Large, "512x512", "any"), icon(icons.Square, "512x512", "maskable")},
	})
}

// Description returns what Front was given.
func (f Files) Description() (site message.Site, err error) {
	_, rest, _ := strings.Cut(string(f[indexName]), `name="inkling-site" content="`)
	text, _, _ := strings.Cut(rest, `"`)
	err = json.Unmarshal([]byte(html.UnescapeString(text)), &site)
	return site, err
}
