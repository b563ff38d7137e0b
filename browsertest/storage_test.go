//go:build browser

package browsertest

import (
	"flag"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/storage"

	"github.com/inkling/inkling/internal/browser"
)

// inDatabase runs JavaScript statements with the database of the page's site open, and returns the text that they return.
func inDatabase(tab *browser.Tab, statements string) string {
	return browser.Eval[string](tab, `(async () => {
		const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
		const database = await result(indexedDB.open("inkling:" + location.pathname));
		const items = (name = "items") => database.transaction(name, "readwrite").objectStore(name);
		try { %s; return ""; } finally { database.close(); }
	})()`, statements)
}

func TestBlockedFullAndNewerStorageAreSaidAndHarmless(t *testing.T) {
	tab, url := visit(t, shipped(t))
	origin := strings.TrimSuffix(url, "/")
	browser.Call(tab, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: new(30e3)})
	tab.Open(url + small + "&samples=2000")
	train(tab)
	awaitText(tab, "storage-notice", "weights")
	wantText(t, tab, "storage-notice", "storage is full", "Not kept")

	browser.Call(tab, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin})
	browser.Eval[bool](tab, `new Promise((resolve) => indexedDB.open("inkling:/", 99).onsuccess = ({ target }) => (target.result.close(), resolve(true)))`)
	tab.Open(url + small + "&samples=2000")
	awaitText(tab, "storage-notice", "newer release")
	train(tab)
	if version := inDatabase(tab, "return `${database.version}`"); version != "99" {
		t.Errorf("the newer database now has version %s", version)
	}

	tab.Inject(`Object.defineProperty(self, "indexedDB", { get() { throw new DOMException("denied", "SecurityError"); } })`)
	tab.Open(url)
	awaitText(tab, "storage-notice", "does not let the page store anything")
}

func TestTwoSitesOnOneOriginKeepAndDeleteOnlyTheirOwn(t *testing.T) {
	sites := http.NewServeMux()
	for _, folder := range []string{"/a/", "/a/b/"} {
		sites.Handle(folder, http.StripPrefix(folder, http.FileServerFS(site(t))))
	}
	tab, url := visit(t, sites, "favicon")
	for _, folder := range []string{"a/b/", "a/"} {
		tab.Open(url + folder + small + "&samples=2000")
		train(tab)
		inDatabase(tab, `while (await result(items().count(IDBKeyRange.bound("mnist/", "mnist0"))) < 2);`)
		openView(tab, "model", "storage")
		waitFor(tab, "storage", "dataset.items == 2")
		awaitSaved(tab)
	}
	wantText(t, tab, "storage", "MNIST", "Run 1", "MB")
	tab.Click("storage-delete-all")
	awaitText(tab, "storage-delete-all", "Really")
	tab.Click("storage-delete-all")
	waitFor(tab, "storage", "dataset.items == 0")
	if left := inDatabase(tab, `return [...await result(items().getAllKeys()), ...await result(items("bodies").getAllKeys())].join()`); left != "" {
		t.Errorf("after Delete all, there is still %s", left)
	}
	tab.Open(url + "a/b/")
	openView(tab, "model", "storage")
	waitFor(tab, "storage", "dataset.items == 2")
}

var newDump = flag.String("dump", "", "write a storage dump of this release's format to this file")

const dumped = "#preset=plain&layers=4&batch=10&epochs=2"

// TestWriteStorageDump is a tool that makes the fixture of a new format. Those of released formats never change.
func TestWriteStorageDump(t *testing.T) {
	if *newDump == "" {
		t.Skip("needs -dump FILE")
	}
	tab, url := visit(t, shipped(t))
	tab.Open(url + dumped)
	drawSeven(tab)
	tab.Click("correct-7")
	awaitSamples(tab, "1")
	awaitSaved(tab)
	tab.Open(url + dumped)
	openView(tab, "data", "train-place")
	dropOn(tab, "train-place", namedFile{"bars.csv", bars(40, 1, true)})
	awaitSet(tab, "train", 40)
	enterText(tab, "train-class-0", "flat")
	awaitText(tab, "train-grid", "flat")
	openView(tab, "train", "train")
	t.Log("fingerprint", train(tab))
	setFragment(tab, "#preset=plain&layers=5&batch=1&epochs=1000", "1000")
	tab.ClickToChange("train")
	pauseAndStore(tab)
	dump := inDatabase(tab, `const lines = [];
		for (const item of await result(items().getAll())) {
			if (item.key.startsWith("mnist/")) continue;
			const body = await result(items("bodies").get(item.key));
			const bytes = body && new Uint8Array(await new Blob([body]).arrayBuffer());
			lines.push(JSON.stringify({ item, blob: body instanceof Blob, body: bytes && btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")) }));
		}
		return "[\n" + lines.join(",\n") + "\n]\n"`)
	if err := os.WriteFile(*newDump, []byte(dump), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestStorageOfFormatOneOpensWhole(t *testing.T) {
	dump, err := os.ReadFile("testdata/storage-1.json")
	if err != nil {
		t.Fatal(err)
	}
	server := shipped(t)
	tab, url := visit(t, server)
	tab.Open(url + "?pad") // which stores nothing
	browser.Eval[bool](tab, `new Promise((resolve) => {
		const request = indexedDB.open("inkling:/", 1);
		request.onupgradeneeded = () => {
			const items = request.result.createObjectStore("items", { keyPath: "key" }), bodies = request.result.createObjectStore("bodies");
			for (const { item, blob, body } of %s) {
				items.put(item);
				const bytes = body && Uint8Array.from(atob(body), (c) => c.charCodeAt(0));
				if (bytes) bodies.put(blob ? new Blob([bytes]) : bytes, item.key);
			}
		};
		request.onsuccess = () => (request.result.close(), resolve(true));
	})`, dump)
	tab.Open(url)
	tab.WaitState("paused")
	awaitSamples(tab, "1")
	if resumedFrom(tab) == 0 {
		t.Error("the checkpoint was not used")
	}
	wantText(t, tab, "data-name", "bars.csv")
	tab.Click("stop")
	tab.WaitState("ready")
	openView(tab, "data", "train-place")
	wantText(t, tab, "train-grid", "flat")
	openView(tab, "experiments", "load-1")
	wantText(t, tab, "load-1", "Load")
	tab.Click("load-1")
	tab.WaitState("done")
	if got := tab.Data("status", "fingerprint"); got != "3907d2f891155f19" {
		t.Errorf("the stored run has the fingerprint %s", got)
	}
}
