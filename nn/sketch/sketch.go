// Package sketch makes up pen drawings to train on: digits in the forms that
// different countries teach, and scribbles that are no digit at all.
//
// It imports nn/ink.
package sketch

import (
	"math"
	"math/rand/v2"

	"github.com/inkling/inkling/nn/ink"
)

// hand is a source of unsteadiness.
type hand struct{ *rand.Rand }

func (h hand) between(low, high float64) float64 { return low + (high-low)*h.Float64() }

// count is a whole number from low to high.
func (h hand) count(low, high int) int { return low + h.IntN(high-low+1) }

// smooth runs a Catmull-Rom spline through the points. A point given twice is a corner.
func smooth(points ink.Stroke) ink.Stroke {
	const pieces = 6
	at := func(i int) ink.Point { return points[max(0, min(i, len(points)-1))] }
	curve := ink.Stroke{points[0]}
	for i := 1; i < len(points); i++ {
		a, b, c, d := at(i-2), at(i-1), at(i), at(i+1)
		for piece := 1; b != c && piece <= pieces; piece++ {
			t := float64(piece) / pieces
			blend := func(a, b, c, d float64) float64 {
				return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
			}
			curve = append(curve, ink.Point{X: blend(a.X, b.X, c.X, d.X), Y: blend(a.Y, b.Y, c.Y, d.Y)})
		}
	}
	return curve
}

// skewed stretches, slants and turns a drawing, by up to the given angle.
func (h hand) skewed(d ink.Drawing, angle float64) ink.Drawing {
	width, slant := math.Exp(h.between(-0.35, 0.35)), h.between(-0.35, 0.15)-0.3*math.Pow(h.Float64(), 3)
	sin, cos := math.Sincos(h.between(-angle, angle))
	return d.Moved(func(p ink.Point) ink.Point {
		x := p.X*width + p.Y*slant
		return ink.Point{X: x*cos - p.Y*sin, Y: x*sin + p.Y*cos}
	})
}
