//go:build browser

package browsertest

import (
	"slices"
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

// forms are strokes as x, y, x, y, ... in a box 100 high. The name of a digit starts with it.
var forms = map[string][][]float64{
	"0, slashed":          {{30, 0, 8, 16, 0, 52, 10, 90, 30, 100, 52, 84, 60, 46, 52, 12, 30, 0}, {60, 0, 0, 100}},
	"1, with an upstroke": {{0, 45, 38, 0, 36, 100}},
	"1, with a base":      {{10, 24, 32, 0, 32, 100}, {6, 100, 58, 100}},
	"4, open":             {{8, 0, 2, 56, 58, 56}, {48, 0, 48, 100}},
	"4, closed":           {{44, 0, 0, 66, 64, 66}, {44, 0, 44, 100}},
	"5, in two strokes":   {{10, 2, 4, 44, 30, 38, 52, 52, 54, 80, 30, 100, 0, 90}, {16, 0, 62, 0}},
	"7, crossed":          {{0, 0, 60, 0, 22, 100}, {14, 52, 62, 50}},
	"9, hooked":           {{54, 10, 30, 0, 6, 12, 4, 36, 28, 48, 50, 34, 55, 8, 57, 56, 48, 88, 24, 100, 2, 88}},
	"a star":              {{50, 0, 80, 95, 0, 35, 100, 35, 20, 95, 50, 0}},
	"a Greek delta":       {{45, 0, 0, 100, 90, 100, 45, 0}},
}

// drawForm draws a form with its corner and height given as fractions of the pad.
func drawForm(tab *browser.Tab, name string, x, y, size float64) {
	for _, stroke := range forms[name] {
		var through []browser.Point
		for pair := range slices.Chunk(stroke, 2) {
			through = append(through, browser.Point{X: pair[0] / 100, Y: pair[1] / 100})
		}
		tab.Draw(browser.Mouse, browser.Line(browser.Point{X: x, Y: y}, size, through...))
	}
}

func tap(tab *browser.Tab, x, y float64) { tab.Draw(browser.Mouse, []browser.Point{{X: x, Y: y}}) }

func TestRegionalFormsAreReadAndScribblesAreNotSure(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	for name := range forms {
		if name[0] == 'a' {
			continue
		}
		drawForm(tab, name, 0.3, 0.2, 0.55)
		tap(tab, 0.95, 0.95)
		if got, sure := tab.Data("guess", "digits"), tab.Data("guess", "sure"); got != name[:1] || sure != "true" {
			t.Errorf("%s: read %q, sure: %s", name, got, sure)
		}
		tab.Click("clear")
	}
	if tab.Data("guess", "sure") != "false" {
		t.Error("it is sure of a blank")
	}
	drawForm(tab, "a star", 0.2, 0.2, 0.6)
	top := tab.Data("guess", "digits")
	if tab.Data("guess", "sure") != "false" || len(top) != 1 || tab.Text("guess") != "?" {
		t.Errorf("a star reads as %q", top)
	}
	wantText(t, tab, "remark", "Perhaps "+top, " or ")
}

func TestANumberIsReadInOrderWithABoxRoundEachDigit(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	drawForm(tab, "5, in two strokes", 0.4, 0.35, 0.3)
	drawForm(tab, "7, crossed", 0.7, 0.33, 0.3)
	drawForm(tab, "4, open", 0.1, 0.37, 0.3)
	wantGuess(t, tab, "457")
	const boxes = `[...document.querySelectorAll(".digit-box")].map((e) =>
		e.dataset.label + "@" + Math.round(10 * e.offsetLeft / e.parentNode.offsetWidth)).join()`
	if got := browser.Eval[string](tab, boxes); got != "4@1,5@4,7@7" {
		t.Errorf("the boxes are %s", got)
	}
	tap(tab, 0.5, 0.5)
	wantText(t, tab, "remark", "Digit 2 of 3")
	tab.Click("undo") // the tap left no stroke, so this takes the stem of the 4
	tab.Click("undo")
	wantGuess(t, tab, "57")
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
