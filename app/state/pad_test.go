package state

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

func untrained(t *testing.T, height, width int, classes []string) *recipe.Model {
	t.Helper()
	r, _ := recipe.Parse("preset=plain&layers=8")
	set := &dataset.Set{Height: height, Width: width, Classes: classes, Pixels: make([]byte, height*width), Labels: []byte{0}}
	run, err := recipe.Start(r, recipe.Data{Train: set})
	if err != nil {
		t.Fatal(err)
	}
	return run.Model()
}

func TestThePadFollowsTheChosenModel(t *testing.T) {
	page := New(untrained(t, 28, 28, recipe.DigitClasses()), nil, 0)
	pad := &page.Pad
	pad.Begin(ink.Point{X: 0.3, Y: 0.1})
	pad.Extend(ink.Point{X: 0.5, Y: 0.9})
	for _, count := range []int{2, 47, 256} {
		var classes []string
		for i := range count {
			classes = append(classes, "kind "+strconv.Itoa(i))
		}
		pad.setModel(Yours, untrained(t, 9, 13, classes))
		pad.Choose(Yours)
		page.Correct(1)
		bars := pad.Bars()
		if len(bars) != min(count, MostBars) || !slices.Contains(bars, pad.Focus().Best) || len(pad.Input()) != 9*13 {
			t.Errorf("%d classes: the bars are %v, and the input has %d pixels", count, bars, len(pad.Input()))
		}
		title, _ := pad.Invitation()
		if said := title + page.Remark() + pad.Spoken(); !strings.Contains(said, classes[pad.Focus().Best]) || strings.Contains(said, "digit") {
			t.Errorf("%d classes: it says %q", count, said)
		}
		if len(page.Handwriting.Samples()) > 0 || page.Lesson().CanLearn {
			t.Errorf("%d classes: a drawing was kept as a digit", count)
		}
	}
	if pad.Choose(Starter); len(pad.Input()) != 28*28 || !pad.Teachable() {
		t.Error("the starter no longer answers as it did")
	}
}
