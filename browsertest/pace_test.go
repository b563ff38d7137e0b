//go:build browser

package browsertest

import (
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"path"
	"sync/atomic"
	"testing"
	"time"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/wasm/message"
)

// beforeWorker serves the site with a script put before the worker's own.
func beforeWorker(t *testing.T, script string) *http.ServeMux {
	t.Helper()
	server, files, mux := shipped(t), site(t), http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if isWorker, _ := path.Match("/web/worker.*.js", r.URL.Path); !isWorker {
			server.ServeHTTP(w, r)
			return
		}
		own, _ := fs.ReadFile(files, r.URL.Path[1:]) // if it is missing, nothing trains
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, script+"\n"+string(own))
	})
	return mux
}

// askLeave has the worker wait for the server before each report on a run.
const askLeave = `self.postMessage = ((post) => (message, moved) => {
	if (/^{"kind":"(training|done)"/.test(message.header)) {
		const request = new XMLHttpRequest();
		request.open("POST", "/leave", false);
		try { request.send(message.header); } catch {}
	}
	post(message, moved);
})(postMessage.bind(self));`

// A pacer holds the worker in mid-run, so that no machine is fast enough to end a run before the test acts on it.
type pacer struct {
	t       *testing.T
	holding atomic.Bool
	reports chan heldReport
	held    heldReport
}

type heldReport struct {
	message.Event
	release chan struct{}
}

// visitPaced is visit with a pacer, which holds nothing until it is told to.
func visitPaced(t *testing.T) (tab *browser.Tab, url string, pace *pacer) {
	t.Helper()
	pace = &pacer{t: t, reports: make(chan heldReport)}
	mux := beforeWorker(t, askLeave)
	mux.Handle("/leave", pace)
	tab, url = visit(t, mux)
	tab.Inject(withoutServiceWorker) // which would keep the script as shipped
	return tab, url, pace
}

func (p *pacer) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	report := heldReport{release: make(chan struct{})}
	if text, _ := io.ReadAll(r.Body); json.Unmarshal(text, &report.Event) != nil || !p.holding.Load() {
		return
	}
	select {
	case p.reports <- report:
	case <-r.Context().Done():
	}
	select {
	case <-report.release:
	case <-r.Context().Done():
	}
}

// hold has the worker stop at each report from now on. Call it before the run starts.
func (p *pacer) hold() { p.holding.Store(true) }

// next lets the worker go on to its next report, and holds it before the page hears of that.
func (p *pacer) next() message.Event {
	p.t.Helper()
	p.release()
	select {
	case p.held = <-p.reports:
	case <-time.After(browser.Patience):
		p.t.Fatal("the worker made no further report")
	}
	return p.held.Event
}

// finishOne holds the worker once the page has heard of one run's end.
func (p *pacer) finishOne() {
	p.t.Helper()
	for report := p.next(); report.Kind != message.Done; {
		report = p.next()
	}
	p.next()
}

// forget leaves a held worker standing, for a test that ends it.
func (p *pacer) forget() { p.held = heldReport{} }

// free lets a held worker, and all later ones, run at full speed.
func (p *pacer) free() {
	p.holding.Store(false)
	p.release()
}

func (p *pacer) release() {
	if p.held.release != nil {
		close(p.held.release)
	}
	p.forget()
}

// trainAndPause starts a run, and pauses it at its first report.
func (p *pacer) trainAndPause(tab *browser.Tab) {
	p.t.Helper()
	p.hold()
	tab.Click("train")
	p.next()
	tab.Click("pause")
	p.free()
	tab.WaitState("paused")
}
