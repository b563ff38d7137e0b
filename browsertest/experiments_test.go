//go:build browser

package browsertest

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

func enterText(tab *browser.Tab, id, text string) {
	browser.Eval[bool](tab, `((field) => { field.value = %q; return ["input", "change"].every(kind => field.dispatchEvent(new Event(kind))) })(%s)`,
		text, browser.Element(id))
}

func waitFor(tab *browser.Tab, id, condition string) {
	tab.Wait(browser.Element(id) + "?." + condition)
}

func openView(tab *browser.Tab, view, id string) {
	tab.Click("view-" + view)
	waitFor(tab, id, "isConnected")
}

// savedBy presses a button, and returns the text of the file that it offers.
func savedBy(tab *browser.Tab, id string) string {
	browser.Eval[bool](tab, `(HTMLAnchorElement.prototype.click = () => {},
		window.saved = new Promise(resolve => URL.createObjectURL = blob => (resolve(blob.text()), "blob:")), true)`)
	tab.Click(id)
	return browser.Eval[string](tab, "window.saved")
}

func TestASweepFillsThePlotAndTheTable(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + small + "&samples=5000")
	tab.WaitState("ready")
	trained := train(tab)
	openView(tab, "experiments", "sweep-values")
	enterText(tab, "sweep-values", "0.1, fast")
	waitFor(tab, "sweep-plan", `textContent.includes("fast")`)
	if !is(tab, "sweep-start", "disabled") {
		t.Error("a sweep with a bad value can be started")
	}
	enterText(tab, "sweep-values", "0.001, 0.1, 1e9")
	enterText(tab, "sweep-repeats", "2")
	waitFor(tab, "sweep-plan", `textContent.includes("6 runs")`)
	tab.Click("sweep-start")
	waitFor(tab, "sweep-status", `dataset.state === "done"`)
	wantText(t, tab, "sweep-verdict", "Best by validation: rate 0.1,")
	wantText(t, tab, "sweep-plot", "validation set", "2 diverged")

	const name = `=<b>"mine"</b>`
	enterText(tab, "name-4", name)
	tab.Click("sort-validation")
	waitFor(tab, "sort-validation", `parentNode.ariaSort === "descending"`)
	tab.Click("overlay-4")
	waitFor(tab, "overlay", "isConnected")
	wantText(t, tab, "overlay", name)
	if !browser.Eval[bool](tab, `new DOMParser().parseFromString(%q, "image/svg+xml").documentElement.textContent.includes(%q)`, savedBy(tab, "loss-svg"), name) {
		t.Error("the saved plot does not have the name as text")
	}
	rows, err := csv.NewReader(strings.NewReader(savedBy(tab, "runs-csv"))).ReadAll()
	if err != nil || len(rows) != 8 || rows[1][2] < rows[5][2] || rows[7][1] != "diverged" {
		t.Fatalf("the saved table is %v, %v", rows, err)
	}
	if !strings.Contains(fmt.Sprint(rows), "['"+name+" done") {
		t.Errorf("the name is not kept as text in %v", rows)
	}

	tab.Click("load-4") // the very recipe that Train ran
	waitFor(tab, "status", `dataset.state === "done"`)
	if got := tab.Data("status", "fingerprint"); got != trained {
		t.Errorf("the sweep's run has fingerprint %s, and Train's %s", got, trained)
	}
}

func TestCancellingASweepKeepsItsFinishedRuns(t *testing.T) {
	tab, url, pace := visitPaced(t)
	tab.Open(url + small + "&samples=2000&view=experiments")
	pace.hold()
	tab.Click("classic-epochs") // perhaps before the data has come
	pace.finishOne()
	waitFor(tab, "sweep-status", "dataset.ended == 1")
	tab.Click("sweep-cancel")
	pace.free()
	waitFor(tab, "sweep-status", `dataset.state === "stopped"`)
	wantText(t, tab, "sweep-plot", "test set")
	wantText(t, tab, "runs-count", "of 1")
	openView(tab, "train", "train")
	if train(tab) == "" {
		t.Error("Train does not work after a cancelled sweep")
	}
}
