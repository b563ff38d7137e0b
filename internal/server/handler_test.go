package server

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

var filler = strings.Repeat("content ", 1000)

// siteOf makes files that hold their own name and that text.
func siteOf(text string, names ...string) fstest.MapFS {
	site := fstest.MapFS{}
	for _, name := range names {
		site[name] = &fstest.MapFile{Data: []byte(name + text)}
	}
	return site
}

func testHandler(t *testing.T) http.Handler {
	t.Helper()
	handler, err := Handler(siteOf(filler, "index.html", "app.js", "web/app.0123abcd.wasm", "web/data.0123abcd.csv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

func request(t *testing.T, method, path string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), method, path, nil), httptest.NewRecorder()
	r.Header = header
	testHandler(t).ServeHTTP(w, r)
	return w
}

func TestFilesAndTheirHeaders(t *testing.T) {
	const forGood = "public, max-age=31536000, immutable"
	for _, c := range []struct{ path, accept, contentType, caching, encoding string }{
		{"/", "gzip, br, zstd", "text/html; charset=utf-8", "no-cache", "gzip"},
		{"/app.js", "gzip;q=0", "text/javascript; charset=utf-8", "no-cache", ""},
		{"/web/app.0123abcd.wasm", "gzip", "application/wasm", forGood, "gzip"},
		{"/web/data.0123abcd.csv.gz", "gzip", "application/gzip", forGood, ""},
	} {
		w := request(t, http.MethodGet, c.path, http.Header{"Accept-Encoding": {c.accept}})
		for name, want := range map[string]string{
			"Content-Type": c.contentType, "Cache-Control": c.caching, "Content-Encoding": c.encoding,
			"Vary": "Accept-Encoding", "Content-Security-Policy": contentSecurityPolicy + noFraming,
		} {
			if got := w.Header().Get(name); got != want {
				t.Errorf("%s: %s is %q, want %q", c.path, name, got, want)
			}
		}
		var body io.Reader = w.Body
		if c.encoding == "gzip" {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if content, err := io.ReadAll(body); err != nil || !strings.HasSuffix(string(content), c.path[1:]+filler) {
			t.Errorf("%s: wrong content, %v", c.path, err)
		}
		if again := request(t, http.MethodGet, c.path, http.Header{"If-None-Match": {w.Header().Get("ETag")}}); again.Code != http.StatusNotModified {
			t.Errorf("%s: status %d for an unchanged file", c.path, again.Code)
		}
	}
}

func TestOnlyThePadAloneCanBeFramed(t *testing.T) {
	for path, want := range map[string]bool{"/?pad": true, "/index.html?a=1&pad=": true, "/": false, "/?padded": false, "/?a=pad": false, "/?a;pad": false} {
		policy := request(t, http.MethodGet, path, nil).Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "frame-ancestors") == want {
			t.Errorf("%s: %s", path, policy)
		}
	}
}

func TestOnlyFilesAreServed(t *testing.T) {
	for _, path := range []string{"/web", "/web/", "/robots.txt", "/../index.html"} {
		if w := request(t, http.MethodGet, path, nil); w.Code != http.StatusNotFound {
			t.Errorf("%s: status %d", path, w.Code)
		}
	}
	if w := request(t, http.MethodPost, "/", nil); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", w.Code)
	}
	if _, err := Handler(siteOf("", "app.js")); err == nil {
		t.Error("accepted a site without a page")
	}
}

func TestServeUntilCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	listener, err := Listen(ctx, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	handler, ended := testHandler(t), make(chan error)
	go func() { ended <- Serve(ctx, listener, handler) }()

	if _, err := Listen(ctx, listener.Addr().String()); err == nil || !strings.Contains(err.Error(), "choose another port") {
		t.Errorf("taken port: %v", err)
	}
	response, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, err := io.ReadAll(response.Body); err != nil || string(page) != "index.html"+filler {
		t.Errorf("got %.20q, %v", page, err)
	}
	cancel()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
