//go:build browser

package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/inkling/inkling/internal/browser"
)

func awaitFocus(tab *browser.Tab, id string) {
	tab.Wait(browser.Element(id) + `?.matches(":focus-visible, :has(:focus-visible)")`)
}

// tabTo presses Tab until the element with a test id has the focus, and then a key.
func tabTo(t *testing.T, tab *browser.Tab, id, key string) {
	t.Helper()
	for presses := 0; !is(tab, id, `matches(":focus-visible")`); presses++ {
		if presses == 60 {
			t.Fatalf("Tab does not reach %s", id)
		}
		browser.Run(tab, chromedp.KeyEvent(kb.Tab))
	}
	browser.Run(tab, chromedp.KeyEvent(key))
}

func TestTheKeyboardPicksASampleTrainsAndKeepsItsFocus(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + endless)
	tab.WaitState("ready")
	tabTo(t, tab, "samples", kb.Enter)
	awaitText(tab, "spoken", "Test sample 1, labelled 0. Read as 0")
	awaitFocus(tab, "example-0")
	browser.Run(tab, chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 3)))
	awaitText(tab, "spoken", "Test sample 4, labelled 3. Read as 3")
	wantGuess(t, tab, "3")

	tabTo(t, tab, "train", kb.Enter)
	waitFor(tab, "yours", `ariaPressed == "true"`)
	waitFor(tab, "epochs", `querySelectorAll("tr").length > 3`)
	const announced = `[...document.querySelectorAll("[role=status], [aria-live]")].map((e) => e.textContent).join("|")`
	before, rows := browser.Eval[string](tab, announced), browser.Eval[int](tab, `%s.querySelectorAll("tr").length`, browser.Element("epochs"))
	waitFor(tab, "epochs", fmt.Sprintf(`querySelectorAll("tr").length > %d`, rows+3))
	if after := browser.Eval[string](tab, announced); after != before {
		t.Errorf("a screen reader hears %q, and then %q", before, after)
	}
	tab.Wait(`document.activeElement.matches(".controls :enabled:focus-visible")`) // Train is disabled
	tabTo(t, tab, "stop", " ")
	tab.WaitState("ready")
	awaitFocus(tab, "train")

	tabTo(t, tab, "loss-table", kb.Enter)
	awaitText(tab, "loss-numbers", "training")
	tabTo(t, tab, "data-name", kb.Enter) // which leaves with its view
	awaitFocus(tab, "data-train")
	tabTo(t, tab, "view-inspect", kb.Enter)
	awaitText(tab, "why", "Test sample 4, labelled 3, is read as")
}

func TestTouchReadsAlikeOnACrispPadAtEveryPixelRatio(t *testing.T) {
	tab, url := visit(t, shipped(t))
	var inputs []string
	tab.Open(url)
	for _, ratio := range []float64{1, 2.625, 3} {
		tab.PhoneAt(ratio)
		tab.Draw(browser.Touch, browser.Seven(browser.Point{X: 0.2, Y: 0.2}, 0.6))
		awaitText(tab, "spoken", "Read as 7")
		if !browser.Eval[bool](tab, "Math.abs(%s.width - %[1]s.getBoundingClientRect().width * %v) < 1", browser.Element("pad"), ratio) {
			t.Errorf("at ratio %v, the pad's pixels are not the screen's", ratio)
		}
		inputs = append(inputs, browser.Eval[string](tab, "%s.toDataURL()", browser.Element("input")))
		tab.Click("clear")
		waitFor(tab, "spoken", `textContent == ""`)
	}
	if len(slices.Compact(inputs)) != 1 {
		t.Error("the network's input depends on the pixel ratio")
	}
}
