package state

import (
	"bytes"
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

func TestAnExampleStandsInForTheDrawingAndIsNeverLearnt(t *testing.T) {
	page := New(untrained(t, 28, 28, recipe.DigitClasses()), nil, 0)
	pad := &page.Pad
	pad.Begin(ink.Point{X: 0.3, Y: 0.1})
	pad.Extend(ink.Point{X: 0.5, Y: 0.9})
	drawn, example := pad.Input(), page.Examples().All[3]

	pad.Pick(example)
	if page.Correct(3); !bytes.Equal(pad.Input(), example.Pixels) || len(page.Handwriting.Samples()) > 0 {
		t.Error("the model does not get the example as it is, or the example joined the visitor's set")
	}
	if page.Inspect(); page.Inspection.Sample.Label != 3 {
		t.Errorf("Inspect takes it for a %d", page.Inspection.Sample.Label)
	}
	pad.setModel(Yours, untrained(t, 9, 13, []string{"a", "b"}))
	if pad.Choose(Yours); len(pad.Input()) != 9*13 || slices.Max(pad.Input()) != 255 {
		t.Errorf("a model of another size gets %v", pad.Input())
	}
	pad.Choose(Starter)
	if pad.Undo(); !bytes.Equal(pad.Input(), drawn) {
		t.Error("the drawing did not come back")
	}
}
