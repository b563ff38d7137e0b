//go:build browser

package browsertest

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/publish"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// publishedZip presses Publish on the Model view, and returns what the browser saved.
func publishedZip(t *testing.T, tab *browser.Tab) fs.FS {
	t.Helper()
	folder := t.TempDir()
	browser.CallBrowser(tab, devtools.SetDownloadBehavior, devtools.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	tab.Click("publish")
	waitFor(tab, "publish-status", `matches("[data-state=done], [data-state=failed]")`)
	if tab.Data("publish-status", "state") != "done" {
		t.Fatal(tab.Text("publish-status"))
	}
	var content []byte
	eventually(t, "the zip is saved", func() bool {
		content, _ = os.ReadFile(filepath.Join(folder, "inkling-site.zip"))
		return len(content) > 0
	})
	return must(zip.NewReader(bytes.NewReader(content), int64(len(content))))(t)
}

func wantSameFiles(t *testing.T, got, want fs.FS) {
	t.Helper()
	if a, b := must(publish.Read(got))(t), must(publish.Read(want))(t); !maps.EqualFunc(a, b, bytes.Equal) {
		t.Errorf("the files differ:\n%v\n%v", slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b)))
	}
}

func TestAPublishedSiteReadsWithItsModelAndPublishesItself(t *testing.T) {
	const title = `<img src=x>"Bars" & {{Style}} </title>`
	work := t.TempDir()
	data, model, byCommand, public := filepath.Join(work, "bars.csv"), filepath.Join(work, "bars.safetensors"), filepath.Join(work, "site"), t.TempDir()
	inkling := func(arguments ...string) {
		t.Helper()
		if out, err := exec.CommandContext(t.Context(), "../bin/inkling", arguments...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	if err := os.WriteFile(data, []byte(bars(300, 1, true)), 0o600); err != nil {
		t.Fatal(err)
	}
	inkling("train", "--preset", "svm", "--data", data, "--out", model)
	inkling("site", byCommand, "--model", model, "--title", title)

	mux := http.NewServeMux()
	mux.Handle("/", shipped(t))
	mux.Handle("/class/", http.StripPrefix("/class/", http.FileServerFS(os.DirFS(public))))
	tab, url := visit(t, mux)
	tab.Open(url)
	awaitStored(tab) // its service worker is now above the published site, and must leave that alone
	dropOn(tab, "pad", namedFile{"bars.safetensors", string(must(os.ReadFile(model))(t))})
	awaitText(tab, "import-status", "now your model")
	wantText(t, tab, "publish-note", "bars.csv", "training pictures")
	enterText(tab, "publish-title", title)
	awaitText(tab, "publish-snippet", html.EscapeString(title))
	archive := publishedZip(t, tab)
	wantSameFiles(t, archive, os.DirFS(byCommand))
	if err := os.CopyFS(filepath.Join(public, "demo"), archive); err != nil {
		t.Fatal(err)
	}

	tab.Open(url + "class/demo/#preset=plain&samples=2000")
	tab.Draw(browser.Mouse, browser.Line(browser.Point{X: 0.2, Y: 0.2}, 0.6, browser.Point{Y: 0.5}, browser.Point{X: 1, Y: 0.5}))
	wantGuess(t, tab, "3") // the label of a flat bar
	var manifest struct{ Name string }
	text := browser.Eval[string](tab, `fetch(document.querySelector("[rel=manifest]").href).then((response) => response.text())`)
	if err := json.Unmarshal([]byte(text), &manifest); err != nil {
		t.Fatal(err)
	}
	if got := []string{browser.Eval[string](tab, "document.title"), tab.Text("brand"), manifest.Name}; !slices.Equal(got, []string{title, title, title}) {
		t.Errorf("the tab, the masthead and the manifest say %q", got)
	}
	train(tab)
	wantText(t, tab, "status", "of 10,000")
	awaitStored(tab)
	goToView(tab, "model")
	tab.Click("publish-starter")
	awaitText(tab, "publish-note", "bars.csv")
	wantText(t, tab, "publish-starter", "svm, trained on bars.csv")
	wantSameFiles(t, publishedZip(t, tab), archive)
	if names := browser.Eval[[]string](tab, "caches.keys()"); !slices.Equal(names, []string{"inkling-site-1:/", "inkling-site-1:/class/demo/"}) {
		t.Errorf("the caches are %q", names)
	}
}

func TestThePadAloneFitsItsFrameAndLoadsNothingMore(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", shipped(t))
	mux.HandleFunc("/blog", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><iframe src="/?pad#%" width="480" height="340"></iframe>`)
	})
	handler, heavy := counting(mux, "worker") // the service worker too
	handler, data := counting(handler, "mnist_")
	tab, url := visit(t, handler)
	browser.Run(tab, chromedp.Navigate(url+"blog"))
	eventually(t, "the frame has its pad", func() bool {
		return browser.Eval[bool](tab, `!!frames[0].document.querySelector("[data-testid=guess][data-digits]")`)
	})
	for _, size := range [][2]int{{480, 340}, {300, 200}, {240, 320}, {360, 640}, {900, 400}} {
		if outside := browser.Eval[string](tab, `(([width, height]) => {
			Object.assign(document.querySelector("iframe"), { width, height }).offsetWidth;
			return ["pad", "guess", "clear"].filter((id) => {
				const box = frames[0].document.querySelector("[data-testid=" + id + "]").getBoundingClientRect();
				return box.width < 24 || box.left < 0 || box.right > width || box.bottom > height;
			}).join();
		})([%d, %d])`, size[0], size[1]); outside != "" {
			t.Errorf("no room at %v for: %s", size, outside)
		}
	}

	tab.Open(url + "?pad")
	drawSeven(tab)
	wantGuess(t, tab, "7")
	kept := browser.Eval[int](tab, `Promise.all([indexedDB.databases(), caches.keys()]).then((lists) => lists.flat().length + localStorage.length)`)
	if heavy.Load()+data.Load() != 0 || kept != 0 {
		t.Errorf("it stored %d things, and asked for %v", kept, tab.Requests())
	}
}

func TestABrowserWithoutSIMDIsToldSoBeforeAnyLargeDownload(t *testing.T) {
	tab, url := visit(t, shipped(t))
	for _, lack := range [][2]string{{"WebAssembly.validate = () => false", "WebAssembly SIMD"}, {"delete window.WebAssembly", "turned off"}} {
		tab.Inject(lack[0])
		browser.Run(tab, chromedp.Navigate(url))
		awaitText(tab, "status", lack[1])
	}
	if all := strings.Join(tab.Requests(), " "); strings.Contains(all, ".wasm") || strings.Contains(all, "starter") {
		t.Errorf("it asked for %s", all)
	}
}
