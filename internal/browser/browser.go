// Package browser drives Inkling's page in headless Chromium and Firefox, for the browser tests and the benchmark.
// It finds them on PATH, or in $CHROME and $FIREFOX. It imports nothing else of Inkling.
package browser

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Patience is how long an action may take. Set it before starting a browser.
var Patience = 2 * time.Minute

// InsecureHost is a made-up name that leads to 127.0.0.1. Unlike that address, it gives no secure context over HTTP.
const InsecureHost = "classroom.test"

// Tab is the one tab of a browser with a new profile.
type Tab struct {
	closing sync.Once
	ctx     context.Context
	stop    func()
	fatal   func(...any)

	mutex    sync.Mutex
	problems []string
	requests []string
}

// Start opens a browser. Whenever anything fails, the browser is closed and fatal, which must not return, is called.
func Start(fatal func(...any)) *Tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these add --no-sandbox for root alone
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(Patience),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("disk-cache-size", "400000000"), // by default it follows the free disk, and may not hold MNIST
		chromedp.Flag("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// A hidden tab is throttled as it is for a visitor.
		chromedp.Flag("disable-background-timer-throttling", false),
		chromedp.Flag("disable-backgrounding-occluded-windows", false),
		chromedp.Flag("disable-renderer-backgrounding", false),
	)
	if path := os.Getenv("CHROME"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopTab := chromedp.NewContext(allocator)
	t := &Tab{ctx: ctx, fatal: fatal, stop: func() {
		_ = chromedp.Cancel(ctx) // a browser that is killed instead leaves its profile behind
		stopTab()
		stopBrowser()
	}}
	t.must(chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)))
	t.record()
	return t
}

// Close ends the browser.
func (t *Tab) Close() { t.closing.Do(t.stop) }

func (t *Tab) must(err error) {
	if err != nil {
		t.Close()
		t.fatal(err, "\nconsole: ", t.Problems())
	}
}

func (t *Tab) record() {
	console, requests := chromedp.Console(t.ctx), chromedp.Events(t.ctx, network.RequestWillBeSent)
	note := func(list *[]string, text string) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		*list = append(*list, text)
	}
	go func() {
		for message, err := range console {
			if err == nil {
				note(&t.problems, message.Text)
			}
		}
	}()
	go func() {
		for request, err := range requests {
			if err == nil {
				note(&t.requests, request.Request.URL)
			}
		}
	}()
}

// Problems returns everything on the console: exceptions, policy violations, failed requests and Go's panics.
func (t *Tab) Problems() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.problems)
}

// Requests returns the URLs that the page has asked for.
func (t *Tab) Requests() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.requests)
}

// Run performs a chromedp action.
func Run[T any](t *Tab, action chromedp.Action[T]) T {
	ctx, cancel := context.WithTimeout(t.ctx, Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	t.must(err)
	return result
}

// Call sends a DevTools command to the tab.
func Call[P, R any](t *Tab, command cdp.Command[P, R], params P) R {
	result, err := chromedp.Call(t.ctx, command, params)
	t.must(err)
	return result
}

// CallBrowser sends a DevTools command to the browser.
func CallBrowser[P, R any](t *Tab, command cdp.Command[P, R], params P) R {
	result, err := chromedp.CallBrowser(t.ctx, command, params)
	t.must(err)
	return result
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](t *Tab, format string, args ...any) T {
	return Run(t, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// Inject runs a script in each page opened later, before the page's own.
func (t *Tab) Inject(script string) {
	Call(t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Open loads the page afresh, and waits until the pad works, or the view that the address names is shown.
func (t *Tab) Open(url string) {
	Run(t, chromedp.Navigate("about:blank")) // or a change of fragment alone would load nothing
	Run(t, chromedp.Navigate(url))
	t.Wait(padWorks + ` || document.querySelector("[data-testid^=view-][aria-current]:not([data-testid=view-train])")`)
}

const padWorks = `document.querySelector("[data-testid=guess][data-digits]")`

// Wait returns once a JavaScript condition holds. It looks when the DOM changes, and now and then for what does not show there.
func (t *Tab) Wait(condition string) {
	if seen := Eval[string](t, "%s", waiting(condition)); seen != "" {
		t.must(fmt.Errorf("waited in vain for %s; %s", condition, seen))
	}
}

// waiting is JavaScript for a promise of "" once a condition holds, or of the page's text if it never does.
func waiting(condition string) string {
	return fmt.Sprintf(`new Promise((resolve) => {
		const end = (text) => { observer.disconnect(); clearTimeout(timer); clearInterval(glances); resolve(text); };
		const look = () => { if (%s) end(""); };
		const observer = new MutationObserver(look);
		const timer = setTimeout(() => end("the page shows: " + document.body.innerText), %d);
		const glances = setInterval(look, 250);
		observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
		look();
	})`, condition, (Patience - 10*time.Second).Milliseconds())
}

// Element is JavaScript for the element with a test id.
func Element(id string) string { return `document.querySelector("[data-testid=` + id + `]")` }

// Data returns a data attribute of the element with a test id.
func (t *Tab) Data(id, name string) string {
	return Eval[string](t, `%s.dataset.%s ?? ""`, Element(id), name)
}

// Text returns the visible text of the element with a test id.
func (t *Tab) Text(id string) string { return Eval[string](t, `%s.innerText`, Element(id)) }

// WaitState waits for a data-state of the status. An unexpected "failed" is fatal at once.
func (t *Tab) WaitState(state string) {
	t.Wait(fmt.Sprintf(`[%q, "failed"].includes(%s?.dataset.state)`, state, Element("status")))
	if state != "failed" && t.Data("status", "state") == "failed" {
		t.must(fmt.Errorf("waited for %q, but: %s", state, t.Text("status")))
	}
}

// WaitStored waits until the worker has stored its parsed copy of both MNIST files.
func (t *Tab) WaitStored() {
	Eval[bool](t, `(async () => {
		const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
		const [{ name }] = await indexedDB.databases();
		const database = await result(indexedDB.open(name));
		while (await result(database.transaction("items").objectStore("items").count(IDBKeyRange.bound("mnist/", "mnist0"))) < 2) {
			await new Promise((resolve) => setTimeout(resolve, 50));
		}
		database.close();
		return true;
	})()`)
}
