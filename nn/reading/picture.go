package reading

import (
	"slices"

	"github.com/inkling/inkling/nn/ink"
)

// ReadPicture reads one sample of a data set. The model gets it as it is or, if it takes another size, traced and redrawn.
func (r *Reader) ReadPicture(pixels []byte, width int) Reading {
	if width != r.model.Width || len(pixels) != width*r.model.Height {
		trace, darkest := ink.Trace{StrokeWidth: 1}, slices.Max(pixels)
		for i, darkness := range pixels {
			if darkness > darkest/2 {
				trace.Pixels = append(trace.Pixels, ink.Point{X: float64(i % width), Y: float64(i / width)})
			}
		}
		pixels = r.model.Format().Render(trace)
	}
	digit := Digit{Picture: pixels}
	r.decide(&digit, r.predict(pixels))
	digit.Sure = Sure(digit.Probabilities) // it has no strokes whose shape could add doubt
	return Reading{
		Digits: []Digit{digit}, Text: r.model.Classes[digit.Best], Confidence: float64(digit.Probabilities[digit.Best]), Sure: digit.Sure,
	}
}
