package publish

import (
	"bytes"
	"compress/gzip"
	"html"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/static"
	"github.com/inkling/inkling/wasm/message"
)

const rows = "7,0,255\n"

// smallSite has the real starter, and a few bytes in place of every other file.
func smallSite(t *testing.T) (Files, message.Site, *recipe.Model) {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, rows)
	_ = packer.Close()
	files := Files{}
	add := func(name string) string { return files.add(name, []byte(name)) }
	data := func(name string) message.File {
		return message.File{URL: files.add(name, packed.Bytes()), TextBytes: len(rows)}
	}
	site := message.Site{
		Build: "b", Starter: files.add("starter.safetensors", static.Starter()),
		Script: add("page.js"), Worker: add("worker.js"), Style: add("style.css"), Programs: []string{add("page.wasm")},
		Icons: message.Icons{Vector: add("icon.svg"), Small: add("a.png"), Large: add("b.png"), Square: add("c.png")},
		MNIST: message.Source{Train: data("mnist_train.csv.gz"), Test: data("mnist_test.csv.gz")},
	}
	model, err := modelfile.Read(bytes.NewReader(static.Starter()))
	if err != nil {
		t.Fatal(err)
	}
	return files, site, model
}

func TestATitleIsTidiedAndStaysText(t *testing.T) {
	files, site, model := smallSite(t)
	const title = `"><b>{{Script}} & é`
	remade, err := Remake(site, files.Open, model, " \"><b>{{Script}}\r\n&\x00 é\t")
	if err != nil {
		t.Fatal(err)
	}
	if page := string(remade[indexName]); strings.Contains(page, "<b>") || !strings.Contains(page, "<title>"+html.EscapeString(title)+"</title>") {
		t.Errorf("the page is %s", page)
	}
	if got, err := remade.Description(); err != nil || got.Title != title || got.Build != site.Build || got.Published {
		t.Errorf("got %+v, %v; want the same build and starter", got, err)
	}
	if _, err := Remake(site, files.Open, model, strings.Repeat("é", 61)); err == nil || !strings.Contains(err.Error(), "61 characters") {
		t.Errorf("a long title: %v", err)
	}
}

func TestADamagedFileIsFetchedAfreshOrRefused(t *testing.T) {
	files, site, model := smallSite(t)
	for url, content := range files {
		for _, damaged := range [][]byte{nil, content[:len(content)-1], []byte("<p>Please log in")} {
			cached := maps.Clone(files)
			cached[url] = damaged
			if _, err := Remake(site, cached.Open, model, ""); err == nil || !strings.Contains(err.Error(), plainName(url)) {
				t.Errorf("%s: %v", url, err)
			}
			_, err := Remake(site, func(url string, fresh bool) (io.Reader, error) {
				return map[bool]Files{false: cached, true: files}[fresh].Open(url, fresh)
			}, model, "")
			if err != nil {
				t.Errorf("%s, with a good copy on the host: %v", url, err)
			}
		}
	}
}

func TestDataThatCameInflatedIsPackedAgain(t *testing.T) {
	files, site, model := smallSite(t)
	files[site.MNIST.Train.URL] = []byte(rows)
	remade, err := Remake(site, files.Open, model, "")
	if err != nil {
		t.Fatal(err)
	}
	site, _ = remade.Description()
	unpacked, err := gzip.NewReader(bytes.NewReader(remade[site.MNIST.Train.URL]))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := io.ReadAll(unpacked); err != nil || string(text) != rows {
		t.Errorf("got %q, %v", text, err)
	}
}
