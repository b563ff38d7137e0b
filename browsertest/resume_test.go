//go:build browser

package browsertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
)

// awaitSaved waits until nothing is on its way to or from storage.
func awaitSaved(tab *browser.Tab) { waitFor(tab, "storage-notice", `dataset.saving == "false"`) }

// resumedFrom waits until a run has resumed, and returns the samples behind its checkpoint.
func resumedFrom(tab *browser.Tab) int {
	waitFor(tab, "storage-notice", "dataset.resumed >= 0")
	samples, _ := strconv.Atoi(tab.Data("storage-notice", "resumed"))
	return samples
}

// pauseAndStore pauses a run that has begun, and waits for the checkpoint of that.
func pauseAndStore(tab *browser.Tab) {
	tab.Wait(`document.querySelector("[data-state=training] progress")?.value > 0`)
	tab.Click("pause")
	tab.WaitState("paused")
	awaitSaved(tab)
	inDatabase(tab, `while (!await result(items().count(IDBKeyRange.bound("checkpoint/", "checkpoint0"))));`)
}

func TestTwentyInterruptionsChangeNothing(t *testing.T) {
	const long = "#epochs=4" // two workers share its steps
	tab, url := visit(t, shipped(t))
	tab.Inject(`window.Worker = class extends Worker { constructor(...all) { super(...all); window.worker = this; } }`)
	tab.Open(url + long)
	want := train(tab)
	tab.WaitStored()

	tab.ClickToChange("train")
	pauseAndStore(tab)
	tab.Open(url + long)
	tab.WaitState("paused")
	from := []int{resumedFrom(tab)}
	tab.Click("pause")
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 20 {
		moment := fmt.Sprintf(`document.querySelector("[data-state=training] progress")?.value > %f`, (float64(i)+random.Float64())/30)
		if random.IntN(2) == 0 {
			tab.Wait(moment)
			tab.Open(url + long)
		} else { // it goes without a word, as when the browser kills it
			tab.Wait(moment + " && !worker.terminate() && (window.killed = worker)")
			tab.Wait("worker != killed")
		}
		from = append(from, resumedFrom(tab))
	}
	tab.WaitState("done")
	wantText(t, tab, "storage-notice", "has resumed")
	if got := tab.Data("status", "fingerprint"); got != want {
		t.Errorf("fingerprint %s, and %s undisturbed", got, want)
	}
	if from[0] == 0 || !slices.IsSorted(from) || from[20] == from[0] {
		t.Errorf("it resumed from these samples: %v", from)
	}
}

func TestALivingRunStaysInItsTabAndAnOrphanIsTakenUp(t *testing.T) {
	first, url := visit(t, shipped(t))
	for _, locks := range []bool{true, false} {
		newTab := func() *browser.Tab {
			tab := first.NewTab()
			if !locks { // as over plain HTTP
				tab.Inject("delete Navigator.prototype.locks")
			}
			return tab
		}
		owner := newTab()
		owner.Open(url + endless)
		owner.Click("train")
		pauseAndStore(owner)
		other := newTab() // which hides the first
		other.Open(url + small)
		other.WaitState("ready")
		if text := other.Text("storage-notice"); strings.TrimSpace(text) != "" || owner.Data("status", "state") != "paused" {
			t.Errorf("with locks %v, the second tab says %q", locks, text)
		}
		owner.Close()
		other.Open(url + small)
		other.WaitState("paused")
		if resumedFrom(other) == 0 || !browser.Eval[bool](other, `location.hash.includes("layers=16")`) {
			t.Errorf("with locks %v, it started afresh, or replaced the link's recipe", locks)
		}
		other.Click("stop")
		other.WaitState("ready")
		awaitSaved(other)
		other.Close()
	}
	first.Open(url)
	openView(first, "model", "storage")
	awaitText(first, "storage", "Stopped: ")
}

func TestOwnDataAndASweepOutliveAReload(t *testing.T) {
	const tiny = "#preset=plain&layers=64&batch=1&epochs=20&validation=100"
	tab, url := visit(t, shipped(t))
	tab.Open(url + tiny)
	openView(tab, "data", "train-place")
	path := filepath.Join(t.TempDir(), "bars.csv")
	if err := os.WriteFile(path, []byte(bars(1000, 1, true)), 0o644); err != nil {
		t.Fatal(err)
	}
	browser.Run(tab, chromedp.SetUploadFiles("[data-testid=train-files]", []string{path}))
	awaitSet(tab, "train", 1000)
	enterText(tab, "train-class-0", "flat")
	awaitText(tab, "train-grid", "flat")
	awaitSaved(tab)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	openView(tab, "experiments", "sweep-values")
	enterText(tab, "sweep-repeats", "8")
	waitFor(tab, "sweep-plan", `textContent.includes("24 runs")`)
	tab.Click("sweep-start")
	waitFor(tab, "name-1", "isConnected")
	awaitSaved(tab)

	tab.Open(url + tiny)
	openView(tab, "experiments", "sweep-status")
	waitFor(tab, "sweep-status", `dataset.state === "done"`)
	wantText(t, tab, "storage-notice", "Your sweep was interrupted")
	wantText(t, tab, "runs-count", "of 24")
	openView(tab, "data", "train-place")
	awaitSet(tab, "train", 1000)
	wantText(t, tab, "train-grid", "flat")
}
