// Package publish lays out the static site, remakes it around another model and title, and writes it
// as a folder or a zip. The bundle builder, the command line and the worker all go through it.
// It may import nn, app/source, wasm/message, static/src and internal/atomicfile.
package publish

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Assets is the site's folder of files that have a hash in their name.
const Assets = "web"

const (
	indexName         = "index.html"
	serviceWorkerName = "service-worker.js"
)

// Files is a site, or part of one, by each file's URL from the page.
type Files map[string][]byte

// Read returns all the files of a site.
func Read(site fs.FS) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(site, name)
		}
		return err
	})
}

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

// add stores content with its hash in its name, and returns its URL.
func (f Files) add(name string, content []byte) string {
	url := HashedName(name, content)
	f[url] = content
	return url
}

// HashedName is the URL of an asset with that content.
func HashedName(name string, content []byte) string {
	stem, extension, _ := strings.Cut(name, ".")
	return fmt.Sprintf("%s/%s.%.6x.%s", Assets, stem, sha256.Sum256(content), extension)
}

// plainName undoes HashedName.
func plainName(url string) string {
	stem, rest, _ := strings.Cut(path.Base(url), ".")
	_, extension, _ := strings.Cut(rest, ".")
	return stem + "." + extension
}
