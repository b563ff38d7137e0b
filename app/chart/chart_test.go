package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

func labels(a Axis) string {
	var texts []string
	for _, tick := range a.ticks() {
		texts = append(texts, a.Text(tick))
	}
	return strings.Join(texts, " ")
}

func TestTicksAreRoundNumbers(t *testing.T) {
	for want, axis := range map[string]Axis{
		"0 10 20 30":            Span(0, 30),
		"0 0.5 1 1.5 2 2.5":     Span(0, 2.3).rounded(),
		"0.92 0.94 0.96 0.98 1": Span(0.931, 1).rounded(),
		"0 0.2 0.4 0.6 0.8 1":   Span(0, math.NaN()),
	} {
		if got := labels(axis); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAroundedAxisCoversItsRangeWithAFewTicks(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		low := rapid.Float64Range(-100, 100).Draw(t, "low")
		high := low + rapid.Float64Range(1e-3, 1e9).Draw(t, "length")
		axis := Span(low, high).rounded()
		if n := len(axis.ticks()); n < 3 || n > 7 || axis.fraction(low) < -1e-6 || axis.fraction(high) > 1+1e-6 {
			t.Fatalf("%+v has %d ticks", axis, n)
		}
	})
}

func TestSVGPlacesPointsAndKeepsMarkupAsText(t *testing.T) {
	const name = `<b a="1">&`
	c := Chart{Title: name, X: Span(0, 2), Y: Span(0, 1), Series: []Series{
		{Name: name, Points: []Point{{0, 1}, {1, math.NaN()}, {2, 0}}},
	}}
	var got struct {
		Label string `xml:"aria-label,attr"`
		Line  struct {
			D     string `xml:"d,attr"`
			Title string `xml:"title"`
		} `xml:"svg>path"`
	}
	if err := xml.Unmarshal([]byte(c.SVG()), &got); err != nil {
		t.Fatal(err)
	}
	if got.Label != name || got.Line.Title != name || got.Line.D != "M0.0 0.0L252.0 134.0h0" {
		t.Errorf("got %+v", got)
	}
}

func TestCurvesZoomPastTheFirstDrop(t *testing.T) {
	loss, accuracy := Curves(2,
		[]recipe.Point{{Epoch: 0.01, Loss: 2.3, Accuracy: 0.1}, {Epoch: 1, Loss: 0.19, Accuracy: 0.95}, {Epoch: 2, Loss: 0.1, Accuracy: 0.98}},
		[]recipe.EpochResult{{Epoch: 1, Validation: &nn.Score{Samples: 100, Correct: 93, Loss: 0.15}}, {Epoch: 2}})
	if got, want := labels(loss.Y)+" | "+labels(accuracy.Y), "0 0.05 0.1 0.15 0.2 | 92% 94% 96% 98% 100%"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := accuracy.Series[1].Points; !slices.Equal(got, []Point{{1, 0.93}}) {
		t.Errorf("validation dots: %v", got)
	}
}
