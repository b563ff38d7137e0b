//go:build browser

package browsertest

import (
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

func TestThePadReadsASevenOfAnySizeAnywhere(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	places := []struct{ x, y, size float64 }{{0.05, 0.05, 0.9}, {0.02, 0.03, 0.15}, {0.68, 0.66, 0.3}}
	for _, device := range []browser.Device{browser.Mouse, browser.Pen, browser.Touch} {
		for _, place := range places {
			lift := tab.Hold(device, browser.Seven(browser.Point{X: place.x, Y: place.y}, place.size))
			tab.Wait(browser.Element("guess") + ".dataset.digits") // before the pointer is lifted
			lift()
			if got := tab.Data("guess", "digits"); got != "7" {
				t.Errorf("%s at %v: read %q", device, place, got)
			}
			tab.Click("clear")
			wantGuess(t, tab, "")
		}
	}
}

func TestUndoAndClear(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	picture := func(id string) string { return browser.Eval[string](tab, "%s.toDataURL()", browser.Element(id)) }
	blankPad, blankInput := picture("pad"), picture("input")

	drawSeven(tab)
	seven := picture("input")
	if picture("pad") == blankPad || seven == blankInput {
		t.Error("the ink does not show")
	}
	if got := browser.Eval[string](tab, `document.querySelector(".bars .best b").textContent`); got != "7" {
		t.Errorf("the marked bar is %s", got)
	}
	tab.Draw(browser.Mouse, browser.Line(browser.Point{}, 1, browser.Point{X: 0.1, Y: 0.9}, browser.Point{X: 1.3, Y: 0.9}))
	if picture("input") == seven {
		t.Error("a second stroke changed nothing")
	}
	tab.Click("undo")
	if picture("input") != seven {
		t.Error("undo did not take back the second stroke")
	}
	tab.Click("clear")
	wantGuess(t, tab, "")
	if picture("pad") != blankPad || picture("input") != blankInput {
		t.Error("ink is left after clear")
	}
	tab.Click("undo")
	wantGuess(t, tab, "7")
}

func TestTheLayoutFitsAndStaysStill(t *testing.T) {
	tab, url := visit(t, shipped(t))
	for _, phone := range []bool{false, true} {
		if phone {
			tab.Phone()
		}
		tab.Open(url + small)
		const layout = `JSON.stringify([...document.querySelectorAll(".card, .status, .curves, button, canvas")]
			.map((e) => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight]))`
		before := browser.Eval[string](tab, layout)
		tab.Draw(browser.Touch, browser.Seven(browser.Point{X: 0.2, Y: 0.2}, 0.6))
		wantGuess(t, tab, "7")
		train(tab)
		if after := browser.Eval[string](tab, layout); after != before {
			t.Errorf("phone=%v: the layout moved from\n%s to\n%s", phone, before, after)
		}
		size := browser.Eval[[2]int](tab, "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
		if (phone && size[0] > 360) || (!phone && size != [2]int{1280, 720}) {
			t.Errorf("phone=%v: the page needs %v pixels", phone, size)
		}
	}
}
