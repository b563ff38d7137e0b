//go:build browser

package browsertest

import (
	"strconv"
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

func TestQuickLearnsMNIST(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	tab.WaitState("ready")
	train(tab)
	if accuracy, err := strconv.ParseFloat(tab.Data("status", "accuracy"), 64); err != nil || accuracy < 0.99 || accuracy > 1 {
		t.Errorf("accuracy %v, %v", accuracy, err)
	}
	wantText(t, tab, "status", "of 10,000")
	if !browser.Eval[bool](tab, `[...document.querySelectorAll(".chart .line")].filter((e) => e.getBBox().width > 200).length == 2`) {
		t.Error("the curves are not drawn")
	}
	drawSeven(tab)
	wantGuess(t, tab, "7")
	wantText(t, tab, "yours", "7", "quick")
	wantText(t, tab, "starter", "7")
}

func TestThePadFollowsARunAndStopKeepsItsWeights(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + endless + "&validation=2000")
	tab.Click("train") // before the data is there
	tab.WaitState("training")
	drawSeven(tab)
	tab.Wait(browser.Element("yours") + `.ariaPressed == "true"`)
	tab.Wait(browser.Element("epochs") + `.innerText.includes("/ 2,000")`)
	wantText(t, tab, "status", "samples/s", "left")

	tab.Click("stop")
	tab.WaitState("ready")
	wantText(t, tab, "status", "Stopped")
	wantText(t, tab, "yours", "%")
	if tab.Data("status", "accuracy") != "" {
		t.Error("a stopped run reports an accuracy")
	}
	tab.Click("starter")
	tab.Wait(browser.Element("starter") + `.ariaPressed == "true"`)
	wantGuess(t, tab, "7")
}

func TestADivergedRunSaysSoAndLosesNothing(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + small)
	drawSeven(tab)
	fingerprint := train(tab)
	yours := tab.Text("yours")

	setFragment(tab, "#preset=plain&layers=64,64&activation=relu&optimizer=sgd&rate=100", "64,64")
	tab.Click("train")
	tab.WaitState("failed")
	wantText(t, tab, "status", "lower", "rate")
	if got := tab.Text("yours"); got != yours {
		t.Errorf("the earlier model said %q, and now says %q", yours, got)
	}

	setFragment(tab, small, "5000")
	if again := train(tab); again != fingerprint {
		t.Errorf("fingerprint %s, and %s after a failed run", fingerprint, again)
	}
}

func TestTrainingGoesOnInAHiddenTab(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + small + "&epochs=4")
	tab.Click("train")
	tab.Hide()
	tab.WaitState("done")
	wantText(t, tab, "status", "right on the test set")
}

// setFragment changes the address, and waits until the page shows a text.
func setFragment(tab *browser.Tab, fragment, shown string) {
	browser.Eval[string](tab, "location.hash = %q", fragment)
	tab.Wait("document.body.innerText.includes(" + strconv.Quote(shown) + ")")
}
