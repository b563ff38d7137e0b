//go:build browser

package browsertest

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/server"
	"github.com/inkling/inkling/static"
)

// small is a recipe that trains in a moment; endless is one that outlasts any test.
const (
	small   = "#preset=plain&layers=16&batch=100&validation=5000"
	endless = "#preset=plain&layers=32&epochs=2000"
)

func site(t *testing.T) fs.FS {
	t.Helper()
	files, err := static.Site()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// shipped is the server of `inkling serve`, with its Content-Security-Policy.
func shipped(t *testing.T) http.Handler {
	t.Helper()
	handler, err := server.Handler(site(t))
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

// withholdingMNIST is that server, but it never answers a request for the data.
func withholdingMNIST(t *testing.T) http.Handler {
	t.Helper()
	server := shipped(t)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "mnist_") {
			<-r.Context().Done()
			return
		}
		server.ServeHTTP(w, r)
	})
}

// visit starts a server and a browser. The test fails if the page asks another origin for anything,
// or if the console gets a message that does not contain one of the expected texts.
func visit(t *testing.T, handler http.Handler, expected ...string) (tab *browser.Tab, url string) {
	t.Helper()
	host := httptest.NewServer(handler)
	t.Cleanup(host.Close)
	tab = browser.Start(t.Fatal)
	t.Cleanup(func() {
		tab.Close()
		if len(tab.Requests()) == 0 {
			t.Error("no request was seen")
		}
		for _, request := range tab.Requests() {
			if !strings.HasPrefix(strings.TrimPrefix(request, "blob:"), host.URL+"/") && !strings.HasPrefix(request, "data:") {
				t.Errorf("request to another origin: %s", request)
			}
		}
	problems:
		for _, problem := range tab.Problems() {
			for _, text := range expected {
				if strings.Contains(problem, text) {
					continue problems
				}
			}
			t.Errorf("on the console: %s", problem)
		}
	})
	return tab, host.URL + "/"
}

// train presses Train, waits for the end, and returns the fingerprint.
func train(tab *browser.Tab) string {
	tab.Train()
	return tab.Data("status", "fingerprint")
}

func drawSeven(tab *browser.Tab) {
	tab.Draw(browser.Mouse, browser.Seven(browser.Point{X: 0.2, Y: 0.2}, 0.6))
}

// wantGuess and wantText wait, as the page is drawn a moment after what causes it.
func wantGuess(t *testing.T, tab *browser.Tab, want string) {
	t.Helper()
	waitFor(tab, "guess", "dataset.digits === "+strconv.Quote(want))
}

func wantText(t *testing.T, tab *browser.Tab, id string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		awaitText(tab, id, part)
	}
}

func is(tab *browser.Tab, id, condition string) bool {
	return browser.Eval[bool](tab, "!!(%s.%s)", browser.Element(id), condition)
}
