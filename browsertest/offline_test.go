//go:build browser

package browsertest

import (
	"bytes"
	"maps"
	"net/http"
	"path"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/publish"
)

// withoutServiceWorker is a script for a test of what the page does by itself.
const withoutServiceWorker = "delete Navigator.prototype.serviceWorker"

func awaitStored(tab *browser.Tab) { tab.Wait(`document.documentElement.dataset.offline === "stored"`) }

// eventually waits for something that the page's own document does not show.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > browser.Patience {
			t.Fatal("waited in vain until " + what)
		}
	}
}

// changingHost is a server whose files can be replaced.
type changingHost struct{ atomic.Pointer[http.Handler] }

func (h *changingHost) ServeHTTP(w http.ResponseWriter, r *http.Request) { (*h.Load()).ServeHTTP(w, r) }

func (h *changingHost) serve(handler http.Handler) { h.Store(&handler) }

func (h *changingHost) serveFiles(files publish.Files) {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	h.serve(http.FileServerFS(folder))
}

// vanish drops every connection, and leaves the tab nothing in its HTTP cache.
func (h *changingHost) vanish(tab *browser.Tab) {
	h.serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	forgetDownloads(tab)
}

func forgetDownloads(tab *browser.Tab) { browser.Call(tab, network.ClearBrowserCache, struct{}{}) }

func TestAfterOneVisitItWorksWithTheServerGone(t *testing.T) {
	var host changingHost
	var asked sync.Map
	files := shipped(t)
	host.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, again := asked.Swap(r.URL.Path, true); again && slices.Contains([]string{".wasm", ".gz", ".safetensors"}, path.Ext(r.URL.Path)) {
			t.Errorf("%s was downloaded twice", r.URL.Path)
		}
		files.ServeHTTP(w, r)
	}))
	tab, url := visit(t, &host)
	tab.Open(url)
	awaitStored(tab)
	if problems := browser.Call(tab, page.GetInstallabilityErrors, struct{}{}).InstallabilityErrors; len(problems) > 0 {
		t.Errorf("it cannot be installed: %+v", *problems[0])
	}

	host.vanish(tab)
	tab.Open(url + "index.html?from=class#preset=plain&samples=2000")
	drawSeven(tab)
	wantGuess(t, tab, "7")
	train(tab)
	wantText(t, tab, "status", "of 10,000")
	give(tab, "drop", sidewaysPhoto("40213"))
	awaitRows(tab, "40213")
	goToView(tab, "model")
	if got := len(must(publish.Read(publishedZip(t, tab)))(t)); got != len(must(publish.Read(site(t)))(t))+1 {
		t.Errorf("the zip has %d files, and not the site's with a list of them", got)
	}
	awaitText(tab, "offline-copy", "MB")
	tab.Click("offline-delete")
	eventually(t, "the offline copy is gone", func() bool { return len(browser.Eval[[]string](tab, "caches.keys()")) == 0 })
}

// nextBuild returns a site with another worker, and the URL of that worker's program.
func nextBuild(t *testing.T, old publish.Files) (next publish.Files, program string) {
	t.Helper()
	description := must(old.Description())(t)
	oldProgram, oldScript := description.Programs[1], description.Worker
	code := append(bytes.Clone(old[oldProgram]), 0, 2, 1, 'x') // an empty custom section
	program = publish.HashedName("worker.wasm", code)
	script := bytes.Replace(old[oldScript], []byte(path.Base(oldProgram)), []byte(path.Base(program)), 1)
	description.Title, description.Programs[1], description.Worker = "Next", program, publish.HashedName("worker.js", script)

	next = maps.Clone(old)
	delete(next, oldProgram)
	delete(next, oldScript)
	next[program], next[description.Worker] = code, script
	maps.Copy(next, must(publish.Front(description))(t))
	return next, program
}

func TestAnUpdateInterruptsNothingAndComesWhole(t *testing.T) {
	old := must(publish.Read(site(t)))(t)
	next, program := nextBuild(t, old)
	half := maps.Clone(next)
	half[program] = next[program][:1<<20]
	var host changingHost
	host.serveFiles(old)
	tab, url := visit(t, &host)
	wantBuild := func(title string) {
		t.Helper()
		if got := tab.Text("brand"); got != title {
			t.Fatalf("the page is %q, want %q", got, title)
		}
	}
	tab.Open(url)
	awaitStored(tab)
	tab.WaitStored()
	browser.Eval[bool](tab, `caches.open("another app").then((cache) => cache.put("/theirs", new Response())).then(() => true)`)

	host.serveFiles(half)
	forgetDownloads(tab)
	tab.Open(url + "#preset=plain&samples=2000&layers=16&epochs=1")
	wantBuild("Inkling")
	trained := train(tab)
	drawSeven(tab)
	tab.Click("correct-7")
	waitFor(tab, "teach", `dataset.samples === "1"`)

	tab.Click("teach")
	browser.Eval[string](tab, "location.hash = %q", endless)
	tab.Wait(`document.querySelector(".facts")?.innerText.includes("epochs 2000")`)
	tab.Click("train")
	tab.WaitState("training")
	tab.Click("pause")
	tab.WaitState("paused")
	host.serveFiles(next)
	forgetDownloads(tab)
	browser.Eval[bool](tab, `dispatchEvent(new Event("online"))`)
	awaitText(tab, "update", "update is ready")
	tab.Click("pause")
	tab.WaitState("training")
	tab.Click("stop")
	awaitText(tab, "status", "Stopped")
	give(tab, "drop", sidewaysPhoto("40213")) // which starts a worker of the old build
	awaitRows(tab, "40213")
	wantBuild("Inkling")
	waitFor(tab, "storage-notice", `dataset.saving === "false"`)

	host.vanish(tab)
	tab.Open(url + "#preset=plain&samples=2000&layers=16&epochs=1")
	wantBuild("Next")
	waitFor(tab, "teach", `dataset.samples === "1"`)
	goToView(tab, "model")
	awaitText(tab, "storage", "Run 1")
	goToView(tab, "train")
	if again := train(tab); again != trained {
		t.Errorf("fingerprints %s and %s", trained, again)
	}

	// Going back a build clears out what only the other used. A slow machine may get the stored build first.
	host.serveFiles(old)
	tab.Open(url)
	tab.Wait(`document.documentElement.dataset.offline || document.querySelector(".update")`)
	tab.Open(url)
	wantBuild("Inkling")
	awaitStored(tab)
	eventually(t, "the other build is gone", func() bool {
		// Nothing is cleared out while an earlier page's update is under way, so the page asks again.
		return !browser.Eval[bool](tab, `new Promise((answered) => {
			navigator.serviceWorker.addEventListener("message", answered);
			dispatchEvent(new Event("online"));
		}).then(() => caches.match(%q)).then(Boolean)`, program)
	})
	if !browser.Eval[bool](tab, `caches.match("/theirs").then(Boolean)`) {
		t.Error("another app's cache was touched")
	}
}
