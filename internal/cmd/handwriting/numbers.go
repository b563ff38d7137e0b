package main

import (
	"math/rand/v2"
	"slices"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/reading"
)

// A number is digits of one writer, set side by side.
type number struct {
	text   string
	digits []ink.Drawing
}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

// compose varies each digit's height by a fifth and its baseline by a tenth. The
// gaps run from boxes that overlap a little to half a digit's height.
func compose(hand writer, length int, random *rand.Rand) (n number) {
	left := 0.0
	for range length {
		drawn := hand[random.IntN(len(hand))]
		box := drawn.Strokes.Bounds()
		scale, baseline := between(random, 0.8, 1.2)/box.Size(), between(random, -0.1, 0.1)
		n.text += drawn.Label
		n.digits = append(n.digits, drawn.Strokes.Moved(func(p ink.Point) ink.Point {
			return ink.Point{X: left + scale*(p.X-box.Low.X), Y: baseline + scale*(p.Y-box.High.Y)}
		}))
		left += scale*box.Width() + between(random, -0.03, 0.5)
	}
	return n
}

func (n number) strokes() ink.Drawing { return slices.Concat(n.digits...) }

// splitAs reports whether the reading has each digit, in order, with no stroke of another.
func (n number) splitAs(read reading.Reading) bool {
	return slices.EqualFunc(n.digits, read.Digits, func(written ink.Drawing, found reading.Digit) bool {
		for _, stroke := range found.Strokes {
			if !slices.ContainsFunc(written, func(s ink.Stroke) bool { return slices.Equal(s, stroke) }) {
				return false
			}
		}
		return true
	})
}
