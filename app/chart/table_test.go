package chart

import (
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

func TestALongCurvesTableIsThinnedAndEndsOnItsLastPoint(t *testing.T) {
	var points []recipe.Point
	for i := 1.0; i <= 1000; i++ {
		points = append(points, recipe.Point{Epoch: i / 100, Accuracy: i / 2000})
	}
	_, accuracy := Curves(10, points, nil)
	table := accuracy.Table()
	if last := table[len(table)-1]; len(table) > 32 || !slices.Equal(last, []string{"training", "10.00", "50.00%"}) {
		t.Errorf("%d rows end on %q", len(table), last)
	}
}

func TestASweepsTableHasEachValueAndItsFailures(t *testing.T) {
	plot := Sweep(sweep.Sweep{Base: recipe.Default(), Key: "rate", Values: []string{"9", "0.1"}}, []sweep.Point{
		{Value: "9", Diverged: 2}, {Value: "0.1", Accuracies: []float64{0.5, 0.7}, Mean: 0.6, Low: 0.5, High: 0.7},
	})
	want := [][]string{{"0.1", "60.00%", "50.00%", "70.00%", "2"}, {"9", "–", "–", "–", "0, 2 diverged"}}
	if !reflect.DeepEqual(plot.Table[1:], want) {
		t.Errorf("the table is %q", plot.Table)
	}
}

func TestOverlaidCurvesDifferWithoutColour(t *testing.T) {
	loss, _ := Overlay(slices.Repeat([]Course{{Points: []recipe.Point{{Epoch: 1, Loss: 1}}}}, Colours))
	patterns := regexp.MustCompile(`stroke-dasharray="[^"]*"`).FindAllString(loss.SVG(Wide), -1)
	if slices.Sort(patterns); len(slices.Compact(patterns)) != Colours {
		t.Errorf("the patterns are %q", patterns)
	}
}
