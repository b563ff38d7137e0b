//go:build browser

package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/wasm/message"
)

// twoWorkers is a short recipe whose steps are large enough to be split between two workers.
const twoWorkers = "#epochs=1&samples=4000"

// watchHelper serves the site with a line added to the worker, by which a second worker tells of joining a run.
func watchHelper(t *testing.T, helped *atomic.Bool) http.Handler {
	t.Helper()
	mux := beforeWorker(t, fmt.Sprintf(`addEventListener("message", ({ data }) => data.header.includes('%q') && fetch("/helped"));`, message.Follow))
	mux.HandleFunc("/helped", func(http.ResponseWriter, *http.Request) { helped.Store(true) })
	return mux
}

func TestPlainHTTPAndFirefoxDrawTrainAndShareTheSameNetwork(t *testing.T) {
	var helped atomic.Bool
	host := httptest.NewServer(watchHelper(t, &helped))
	defer host.Close()
	tab := browser.Start(t.Fatal)
	defer tab.Close()
	classroom := strings.Replace(host.URL, "127.0.0.1", browser.InsecureHost, 1)
	tab.Open(classroom + "/" + twoWorkers)
	if browser.Eval[bool](tab, "isSecureContext || !!navigator.clipboard") {
		t.Fatal("the page is in a secure context")
	}
	drawSeven(tab)
	wantGuess(t, tab, "7")
	fingerprint := train(tab)
	browser.Eval[bool](tab, `addEventListener("copy", (event) => { window.copied = event.target.value }), true`)
	tab.Click("share")
	tab.Click("copy")
	awaitText(tab, "copy", "Copied")
	link := browser.Eval[string](tab, "window.copied")
	if !strings.HasPrefix(link, classroom+"/#") || len(tab.Problems()) > 0 {
		t.Fatalf("the copied link is %q, and the console has %q", link, tab.Problems())
	}
	tab.Close()

	firefox := browser.StartFirefox(t.TempDir(), t.Fatal)
	defer firefox.Close()
	firefox.Open(host.URL + strings.TrimPrefix(link, classroom))
	firefox.Draw(browser.Seven(browser.Point{X: 0.2, Y: 0.2}, 0.6))
	firefox.Wait(browser.Element("guess") + `.dataset.digits == "7"`)
	helped.Store(false)
	for began := time.Now(); !helped.Load(); { // a run goes alone while the second worker is still starting
		if time.Since(began) > browser.Patience {
			t.Fatal("Firefox's second worker never joined a run")
		}
		firefox.Train()
		if got := firefox.Eval(browser.Element("status") + ".dataset.fingerprint"); got != fingerprint {
			t.Errorf("the fingerprint is %s in Chromium, and %s in Firefox", fingerprint, got)
		}
	}
	firefox.Click("share")
	firefox.Click("copy")
	firefox.Wait(browser.Element("copy") + `.innerText == "Copied"`)
	if shared := firefox.Eval(browser.Element("link") + ".value"); !strings.Contains(shared, "samples=4000") {
		t.Errorf("Firefox shares %s", shared)
	}
}
