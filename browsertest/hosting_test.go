//go:build browser

package browsertest

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/static"
)

// counting counts the requests whose path contains a text.
func counting(handler http.Handler, text string) (http.Handler, *atomic.Int32) {
	var count atomic.Int32
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, text) {
			count.Add(1)
		}
		handler.ServeHTTP(w, r)
	}), &count
}

func TestPlainHostsServeItFromASubfolder(t *testing.T) {
	files := http.StripPrefix("/class/demo/", http.FileServerFS(site(t)))
	var fingerprints []string
	for _, eccentric := range []bool{false, true} {
		tab, url := visit(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if eccentric && strings.HasSuffix(r.URL.Path, ".gz") {
				w.Header().Set("Content-Encoding", "gzip")
			}
			if eccentric && strings.HasSuffix(r.URL.Path, ".wasm") {
				w.Header().Set("Content-Type", "application/octet-stream")
			}
			files.ServeHTTP(w, r)
		}))
		tab.Open(url + "class/demo/" + small)
		drawSeven(tab)
		wantGuess(t, tab, "7")
		fingerprints = append(fingerprints, train(tab))
		awaitStored(tab)
		if scopes := browser.Eval[string](tab, "navigator.serviceWorker.getRegistrations().then((all) => all.map(({ scope }) => scope).join())"); scopes != url+"class/demo/" {
			t.Errorf("service workers are installed for %s", scopes)
		}
	}
	if fingerprints[0] != fingerprints[1] {
		t.Errorf("Content-Encoding changed the result: %v", fingerprints)
	}
}

func TestABrokenDownloadSaysSoAndCanBeRetried(t *testing.T) {
	packed, _, err := static.MNIST()
	if err != nil {
		t.Fatal(err)
	}
	type fault struct {
		file, message string
		serve         http.HandlerFunc
	}
	faults := []fault{
		{".wasm", "did not load", http.NotFound},
		{"mnist_train", "503", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }},
		{"mnist_train", "cut off", func(w http.ResponseWriter, _ *http.Request) { // the connection drops
			w.Header().Set("Content-Length", strconv.Itoa(len(packed)))
			_, _ = w.Write(packed[:len(packed)/8])
		}},
		{"mnist_train", "cut off", func(w http.ResponseWriter, _ *http.Request) { // whole rows, but too few, and cached
			w.Header().Set("Cache-Control", "max-age=31536000, immutable")
			_, _ = w.Write(firstRows(t, packed))
		}},
		{"mnist_test", "cut off", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<p>Please log in") }},
	}
	var current atomic.Pointer[fault]
	var unseen sync.RWMutex // held until the page shows that it is trying again, which a quick failure would hide
	handler := shipped(t)
	tab, url := visit(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f := current.Load(); f != nil && strings.Contains(r.URL.Path, f.file) && !strings.Contains(r.URL.Path, "page.") {
			unseen.RLock()
			defer unseen.RUnlock()
			f.serve(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	}), "Failed to load resource")

	for i := range faults {
		current.Store(&faults[i])
		if i == 0 {
			tab.Open(url + small)
		} else {
			func() {
				unseen.Lock()
				defer unseen.Unlock()
				tab.ClickToChange("load")
			}()
		}
		tab.WaitState("failed")
		wantText(t, tab, "status", faults[i].message, "Retry")
		if !is(tab, "train", "disabled") {
			t.Errorf("fault %d: Train is offered without data", i)
		}
	}
	drawSeven(tab)
	wantGuess(t, tab, "7")
	current.Store(nil)
	tab.ClickToChange("load")
	tab.WaitState("ready")
	train(tab)
	wantText(t, tab, "status", "of 10,000")
}

// firstRows returns the first rows of a gzipped CSV file, as text.
func firstRows(t *testing.T, packed []byte) []byte {
	text := make([]byte, 1<<20)
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.ReadFull(unpacked, text)
	}
	if err != nil {
		t.Error(err)
	}
	return text[:bytes.LastIndexByte(text, '\n')+1]
}

func TestSaveDataWaitsToBeAsked(t *testing.T) {
	handler, downloads := counting(shipped(t), "mnist_")
	handler, workers := counting(handler, "web/worker.")
	tab, url := visit(t, handler)
	browser.Call(tab, emulation.SetDataSaverOverride, emulation.SetDataSaverOverrideParams{DataSaverEnabled: new(true)})
	tab.Open(url)
	drawSeven(tab)
	wantGuess(t, tab, "7")
	wantText(t, tab, "status", "MB", "Download")
	tab.Wait(`document.documentElement.dataset.offline === "pad-stored"`)
	if downloads.Load()+workers.Load() != 0 {
		t.Errorf("downloaded without being asked: %v", tab.Requests())
	}
	tab.Click("load")
	tab.WaitState("ready")
}

func TestALaterVisitUsesTheParsedCopy(t *testing.T) {
	files := http.FileServerFS(site(t))
	handler, downloads := counting(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}), "mnist_")
	tab, url := visit(t, handler)
	tab.Inject(withoutServiceWorker) // whose copy of the files would do as well
	tab.Open(url + small)
	fingerprint := train(tab)
	tab.WaitStored()

	tab.Open(url + small)
	if again := train(tab); again != fingerprint || downloads.Load() != 2 {
		t.Errorf("fingerprints %s and %s, after %d downloads", fingerprint, again, downloads.Load())
	}
}

func TestBlockedStorageIsHarmless(t *testing.T) {
	const block = `for (const name of ["localStorage", "indexedDB"])
		Object.defineProperty(self, name, { configurable: true, get() { throw new DOMException("denied", "SecurityError"); } });`
	files, handler := site(t), shipped(t)
	tab, url := visit(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if script, err := fs.ReadFile(files, r.URL.Path[1:]); err == nil && strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, block+string(script))
			return
		}
		handler.ServeHTTP(w, r)
	}))
	tab.Open(url + small)
	train(tab)
	wantText(t, tab, "status", "of 10,000")
}
