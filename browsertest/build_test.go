//go:build browser

package browsertest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
)

// retype replaces a field's text, key by key.
func retype(tab *browser.Tab, id, text string) {
	browser.Eval[bool](tab, "(e => (e.focus(), e.select(), true))(%s)", browser.Element(id))
	browser.Run(tab, chromedp.KeyEvent(text))
}

func awaitText(tab *browser.Tab, id, text string) {
	tab.Wait(browser.Element(id) + "?.innerText.includes(" + strconv.Quote(text) + ")")
}

func goToView(tab *browser.Tab, name string) {
	tab.Click("view-" + name)
	tab.Wait(browser.Element("view-"+name) + `.hasAttribute("aria-current")`)
}

func TestANetworkIsBuiltMendedAndTrained(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#preset=plain&samples=2000")
	goToView(tab, "build")
	retype(tab, "layer-1-count", "20")
	awaitText(tab, "parameters", "15,910") // 785×20 + 21×10
	tab.Click("add-pool")
	awaitText(tab, "parameters", "4,150") // 197×20 + 21×10
	tab.Click("layer-1-later")
	awaitText(tab, "layer-2-problem", "at least 2×2")
	retype(tab, "key-rate", "fast")
	awaitText(tab, "problem-rate", "must be a number")
	if !is(tab, "build-train", "disabled") || !is(tab, "key-rate", `value == "fast"`) {
		t.Error("a bad form can be trained, or lost what was typed")
	}

	tab.Click("layer-2-earlier")
	tab.Click("reset-rate")
	tab.Wait("!" + browser.Element("build-train") + ".disabled")
	if got := browser.Eval[string](tab, "location.hash + ' ' + %s.value", browser.Element("key-rate")); got != "#preset=plain&layers=pool,20&samples=2000&view=build 0.1" {
		t.Errorf("fragment and rate are %q", got)
	}
	tab.Click("build-train")
	tab.Wait(browser.Element("status"))
	tab.WaitState("done")
	built := tab.Data("status", "fingerprint")
	tab.Open(browser.Eval[string](tab, "location.href"))
	if again := train(tab); again != built {
		t.Errorf("fingerprint %s, and %s from the address", built, again)
	}
}

func TestARateChangedInARunIsMarkedAndRepeatedByTheLink(t *testing.T) {
	tab, url, pace := visitPaced(t)
	tab.Open(url + "#preset=plain&layers=32&epochs=4")
	pace.trainAndPause(tab)
	retype(tab, "rate", "0\r")
	awaitText(tab, "rate-note", "must be a number")
	retype(tab, "rate", "0.02\r")
	tab.Wait(`document.querySelector(".chart .mark-label")?.textContent == "rate 0.02"`)

	goToView(tab, "build")
	awaitText(tab, "activity", "Paused")
	tab.Click("activity")
	tab.Click("pause")
	tab.WaitState("done")
	changed := tab.Data("status", "fingerprint")
	tab.Click("share")
	tab.Wait(browser.Element("link"))
	link := browser.Eval[string](tab, "%s.value", browser.Element("link"))
	if !strings.Contains(link, ":0.02&") {
		t.Errorf("the change is not in %s", link)
	}
	tab.Open(link)
	if again := train(tab); again != changed {
		t.Errorf("fingerprint %s, and %s by the link", changed, again)
	}
}

func TestASupportVectorClassifierAnswersThePad(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#preset=svm&samples=1000")
	drawSeven(tab)
	train(tab)
	wantGuess(t, tab, "7")
	if !is(tab, "yours", `ariaPressed == "true"`) || !is(tab, "pairs", `querySelectorAll("[data-fitted=true]").length == 45`) {
		t.Error("the classifier is not the one that answers, or not every pair is shown fitted")
	}
}

func TestEveryViewOpensAndTheDrawingOutlastsThem(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	drawSeven(tab)
	for _, name := range []string{"build", "experiments", "compare", "inspect", "build", "train"} {
		goToView(tab, name)
		tab.Wait(`document.querySelector("main h2")`)
	}
	tab.Wait(browser.Element("guess") + `.dataset.digits == "7"`)
	if browser.Eval[bool](tab, "document.documentElement.scrollHeight > 720") {
		t.Error("the first screen needs scrolling on a laptop")
	}
}
