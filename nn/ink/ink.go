// Package ink turns pen strokes into digits normalised as MNIST's were: scaled
// with anti-aliasing to fit 20×20, and pasted into 28×28 by centre of mass.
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

// Side is the height and width of a digit in pixels.
const Side = 28

// Digit renders the drawing, row by row, with 0 for paper and 255 for the
// darkest ink. The pen's width is relative to the drawing, so its size, its
// position and how densely its lines are sampled change nothing. Points that
// are not finite are skipped, and a drawing without points is all zero.
func (d Drawing) Digit() [Side * Side]byte {
	return d.render().centred()
}
