// Package server hands out a static site over HTTP. It imports nothing else of Inkling.
package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

const indexName = "index.html"

// contentSecurityPolicy lets the page load and contact nothing but its own origin.
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; " +
	"connect-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"font-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"

// noFraming keeps other sites from framing the page. Only the pad alone, which holds nothing of the visitor's, is exempt.
const noFraming = "; frame-ancestors 'self'"

// contentTypes is spelled out because the mime package defers to the operating
// system, whose answers for scripts can make a browser refuse them.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".gz":          "application/gzip",
	".html":        "text/html; charset=utf-8",
	".ico":         "image/x-icon",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".txt":         "text/plain; charset=utf-8",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
}

// contentHash marks a name that changes whenever the file's content does.
var contentHash = regexp.MustCompile(`\.[0-9a-f]{8,}\.`)

// Handler serves the files of site, which must not change, with index.html at
// the root. A file with ".<8 or more hex digits>." in its name may be cached for
// good; browsers check every other file on each use. A .gz file is sent as it is.
func Handler(site fs.FS) (http.Handler, error) {
	names, err := fileNames(site)
	if err != nil {
		return nil, err
	}
	files := handler{}
	for _, name := range names {
		files["/"+name] = sync.OnceValues(func() (file, error) { return load(site, name) })
	}
	files["/"] = files["/"+indexName]
	// Compressing as it streams lets the browser compile wasm while the rest is
	// still on its way. Level 6 is the last that this library does the fast way.
	compress, err := gzhttp.NewWrapper(
		gzhttp.CompressionLevel(6),
		gzhttp.EnableZstd(false),
		gzhttp.ExceptContentTypes([]string{contentTypes[".gz"], contentTypes[".png"]}),
	)
	if err != nil {
		return nil, err
	}
	return compress(files), nil
}

// handler maps the path of each URL to a file, which is read on first use.
type handler map[string]func() (file, error)

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	policy := contentSecurityPolicy
	if !r.URL.Query().Has("pad") {
		policy += noFraming
	}
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This server only hands out files.", http.StatusMethodNotAllowed)
		return
	}
	read, found := h[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	file, err := read()
	if err != nil {
		http.Error(w, "The file cannot be read.", http.StatusInternalServerError)
		return
	}
	header.Set("Content-Type", file.contentType)
	header.Set("Cache-Control", file.cacheControl)
	header.Set("ETag", file.tag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.content))
}

type file struct {
	content                        []byte
	contentType, cacheControl, tag string
}

func load(site fs.FS, name string) (file, error) {
	content, err := fs.ReadFile(site, name)
	if err != nil {
		return file{}, err
	}
	loaded := file{content: content, contentType: "application/octet-stream"}
	if known, ok := contentTypes[path.Ext(name)]; ok {
		loaded.contentType = known
	}
	// The tags are weak, as they stand for the compressed and the plain form alike.
	if hash := contentHash.FindString(path.Base(name)); hash != "" {
		loaded.cacheControl, loaded.tag = "public, max-age=31536000, immutable", `W/"`+strings.Trim(hash, ".")+`"`
	} else {
		loaded.cacheControl, loaded.tag = "no-cache", fmt.Sprintf(`W/"%x"`, sha256.Sum256(content))
	}
	return loaded, nil
}

func fileNames(site fs.FS) (names []string, err error) {
	if _, err := fs.Stat(site, indexName); err != nil {
		return nil, err
	}
	err = fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}
