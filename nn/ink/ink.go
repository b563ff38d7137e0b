// Package ink turns pen strokes into pictures that are normalised as a model's data was.
// For MNIST, that is scaled with anti-aliasing to fit 20×20, and pasted into 28×28 by centre of mass.
// The pad, the command line and training all share it.
//
// It imports nothing else of Inkling.
package ink

// Point is a position in any unit. Y points down, and both axes have one scale.
type Point struct{ X, Y float64 }

// Stroke is the path of a pen from touching down to lifting. It may be one point.
type Stroke []Point

// Drawing is some strokes, usually those of one digit.
type Drawing []Stroke

// Side is the height and width of MNIST's pictures.
const Side = 28

// Digit renders the drawing in MNIST's format.
func (d Drawing) Digit() [Side * Side]byte { return [Side * Side]byte(MNIST.Render(d)) }
