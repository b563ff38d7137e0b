//go:build browser

package browsertest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/wasm/message"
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
	awaitCheckpoint(tab)
}

func awaitCheckpoint(tab *browser.Tab) {
	awaitSaved(tab)
	inDatabase(tab, `while (!await result(items().count(IDBKeyRange.bound("checkpoint/", "checkpoint0"))));`)
}

func TestTwentyInterruptionsChangeNothing(t *testing.T) {
	const (
		slice         = 200 * time.Millisecond // a worker that was held so long reports after one slice of work
		checkpointDue = 450 * time.Millisecond // and one that has resumed makes a checkpoint too
	)
	tab, url, pace := visitPaced(t)
	tab.Inject(`window.Worker = class extends Worker { constructor(...all) { super(...all); window.worker = this; } }`)
	tab.Open(url) // two workers share the steps of the default recipe
	want := train(tab)
	tab.WaitStored()

	pace.trainAndPause(tab)
	awaitCheckpoint(tab)
	tab.Open(url)
	tab.WaitState("paused")
	pace.hold()
	tab.Click("pause")
	var from []int
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 20 {
		report := pace.next()
		from = append(from, report.Kept.From)
		step := func(after time.Duration) {
			time.Sleep(after)
			if report = pace.next(); report.Kind == message.Done {
				t.Fatalf("the run ended after resuming from %v", from)
			}
		}
		if i%4 == 3 { // the page must hear of a checkpoint, as five crashes without progress end a run
			for step(checkpointDue); report.Kept.Latest == report.Kept.From; {
				step(slice)
			}
			step(slice)
		} else if random.IntN(2) == 0 { // a checkpoint is cut short, perhaps
			step(checkpointDue)
		}
		if pace.forget(); random.IntN(2) == 0 {
			tab.Open(url)
		} else { // it goes without a word, as when the browser kills it
			browser.Eval[bool](tab, "worker.terminate(), true")
		}
	}
	pace.next()
	pace.free()
	tab.WaitState("done")
	wantText(t, tab, "storage-notice", "has resumed")
	if got := tab.Data("status", "fingerprint"); got != want {
		t.Errorf("fingerprint %s, and %s undisturbed", got, want)
	}
	if from[0] == 0 || !slices.IsSorted(from) || from[19] == from[0] {
		t.Errorf("it resumed from these samples: %v", from)
	}
}

// slowClock gives a living tab a minute to answer, and not three seconds.
const slowClock = `performance.now = ((now) => () => now() / 20)(performance.now.bind(performance))`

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
		other.Inject(slowClock)
		other.Open(url + small)
		other.WaitState("ready")
		if text := other.Text("storage-notice"); strings.TrimSpace(text) != "" || owner.Data("status", "state") != "paused" {
			t.Errorf("with locks %v, the second tab says %q", locks, text)
		}
		other.Close()
		owner.Close()
		other = newTab()
		if locks { // a closed tab's are let go a moment later
			other.Open(url + "?pad")
			eventually(t, "the tabs are gone", func() bool {
				return browser.Eval[bool](other, "navigator.locks.query().then(({ held }) => held.length == 0)")
			})
		}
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
	const tiny = "#preset=plain&layers=16&batch=10&epochs=2&validation=100"
	tab, url, pace := visitPaced(t)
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
	enterText(tab, "sweep-repeats", "2")
	waitFor(tab, "sweep-plan", `textContent.includes("6 runs")`)
	pace.hold()
	tab.Click("sweep-start")
	pace.finishOne()
	waitFor(tab, "sweep-status", "dataset.ended == 1")
	awaitSaved(tab)

	pace.forget()
	pace.free()
	tab.Open(url + tiny + "&view=experiments")
	waitFor(tab, "sweep-status", `dataset.state === "done"`)
	wantText(t, tab, "storage-notice", "Your sweep was interrupted")
	wantText(t, tab, "runs-count", "of 6")
	plot := tab.Text("sweep-plot")
	awaitSaved(tab)

	tab.Open(url + tiny + "&view=experiments")
	wantText(t, tab, "sweep-status", "6 of 6 runs done", "From your last visit")
	wantText(t, tab, "sweep-plot", plot)
	openView(tab, "data", "train-place")
	awaitSet(tab, "train", 1000)
	wantText(t, tab, "train-grid", "flat")
}
