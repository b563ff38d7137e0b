package chart

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/recipe"
)

// Curves returns a run's loss and accuracy over its epochs: training as a line, validation as dots.
func Curves(epochs int, points []recipe.Point, ended []recipe.EpochResult) (loss, accuracy Chart) {
	x := Span(0, float64(epochs))
	x.Name = "epochs"
	both := func() []Series { return []Series{{Name: "training"}, {Name: "validation", Dots: true}} }
	loss, accuracy = Chart{Title: "Loss", X: x, Series: both()}, Chart{Title: "Accuracy", X: x, Series: both()}

	// The scales ignore the first steep drop, which would flatten all that follows.
	settled := 0.0
	if len(points) > 0 {
		settled = points[len(points)-1].Epoch / 16
	}
	highestLoss, lowestAccuracy := 0.0, 1.0
	add := func(series int, p recipe.Point) {
		loss.Series[series].Points = append(loss.Series[series].Points, Point{p.Epoch, p.Loss})
		accuracy.Series[series].Points = append(accuracy.Series[series].Points, Point{p.Epoch, p.Accuracy})
		if p.Epoch >= settled {
			highestLoss, lowestAccuracy = max(highestLoss, p.Loss), min(lowestAccuracy, p.Accuracy)
		}
	}
	for _, point := range points {
		add(0, point)
	}
	for _, epoch := range ended {
		if score := epoch.Validation; score != nil {
			add(1, recipe.Point{Epoch: float64(epoch.Epoch), Loss: score.Loss, Accuracy: score.Accuracy()})
		}
	}
	loss.Y, accuracy.Y = Span(0, highestLoss).rounded(), Span(lowestAccuracy, 1).rounded()
	accuracy.Y.Percent = true
	return loss, accuracy
}

// Mark is a moment of a run, such as a change of rate.
type Mark struct {
	X     float64
	Label string
}

// MarkedSVG is SVG with an upright line at each mark. A label that would run into the next is left out.
func (c Chart) MarkedSVG(marks []Mark) string {
	const letterWidth = 6
	var svg strings.Builder
	svg.WriteString(strings.TrimSuffix(c.SVG(), "</svg>"))
	free := float64(width) // labels are placed from the right, as the latest matters most
	for _, mark := range slices.Backward(marks) {
		x := left + c.place(Point{X: mark.X}).X
		fmt.Fprintf(&svg, `<path class="mark" d="M%.1f %dv%d" stroke="#5d6072" stroke-dasharray="3 3"/>`, x, top, plotHeight)
		span := letterWidth * float64(len(mark.Label))
		start := x + 4
		if start+span > width {
			start = x - 4 - span
		}
		if start+span <= free {
			free = start - 4
			fmt.Fprintf(&svg, `<text class="mark-label" x="%.1f" y="%d" fill="#5d6072">%s</text>`, start, top+plotHeight-5, html.EscapeString(mark.Label))
		}
	}
	return svg.String() + "</svg>"
}
