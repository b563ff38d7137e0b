//go:build browser

package browsertest

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

// inspectUntil clicks, and waits until an element has a text and the view has no work left.
func inspectUntil(tab *browser.Tab, click, id, text string) {
	tab.Click(click)
	tab.Wait(fmt.Sprintf(`%s?.textContent.includes(%q) && %s.dataset.busy == "false"`, browser.Element(id), text, browser.Element("inspect")))
}

// waitPainted waits until an element holds so many pictures that are not blank.
func waitPainted(tab *browser.Tab, id string, count int) {
	browser.Eval[bool](tab, `new Promise(function look(done) {
		const inked = (c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data.some((v, i) => i %% 4 == 3 && v);
		[...%s.querySelectorAll("canvas")].filter(inked).length >= %d ? done(true) : setTimeout(look, 50, done);
	})`, browser.Element(id), count)
}

func TestInspect(t *testing.T) {
	tab, url := visit(t, shipped(t), "willReadFrequently")
	tab.Open(url + small + "&activation=sigmoid")
	inspectUntil(tab, "view-inspect", "matrix", "in 10,000 test digits")
	wantText(t, tab, "why", "Test digit")
	waitPainted(tab, "why", 3)
	inspectUntil(tab, "lens-weights", "ideals", "Gradient ascent")
	waitPainted(tab, "ideals", 10)
	waitPainted(tab, "weights", 16)

	tab.Click("view-train")
	tab.Wait(browser.Element("pad"))
	drawSeven(tab)
	train(tab)
	accuracy, _ := strconv.ParseFloat(tab.Data("status", "accuracy"), 64)
	inspectUntil(tab, "view-inspect", "ideals", "Back-query")
	inspectUntil(tab, "lens-layers", "why", "Your drawing is read as")
	waitPainted(tab, "activations", 2)

	inspectUntil(tab, "lens-mistakes", "matrix", "test digits")
	counts := browser.Eval[[][]int](tab, `[...document.querySelectorAll(".matrix tbody tr")].slice(0, 10)
		.map((row) => [...row.cells].slice(1, 11).map((cell) => +cell.textContent))`)
	right := 0
	for label, want := range []int{980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009} { // MNIST's test set
		for _, count := range counts[label] {
			want -= count
		}
		if right += counts[label][label]; want != 0 {
			t.Errorf("row %d is %d short", label, want)
		}
	}
	if want := int(math.Round(10000 * accuracy)); right != want {
		t.Errorf("the diagonal sums to %d, and the run had %d right", right, want)
	}
	inspectUntil(tab, "cell-4-9", "opened", "4 read as 9")
	wantText(t, tab, "why", "labelled 4, is read as 9")

	inspectUntil(tab, "lens-step", "formulas", "z = Σ w × x + b")
	inspectUntil(tab, "phase-error", "formulas", "e = p − t")
	inspectUntil(tab, "step-next", "formulas", "δ = e")
	inspectUntil(tab, "phase-update", "formulas", "new w = w − η × g")
	inspectUntil(tab, "inspect-starter", "inspect-model", "conv")
}

func TestInspectASupportVectorMachine(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#preset=svm&samples=200")
	train(tab)
	inspectUntil(tab, "view-inspect", "matrix", "in 10,000 test digits")
	wantText(t, tab, "why", "Test digit", "no layers")
	inspectUntil(tab, "lens-step", "inspect-notice", "has no layers")
}
