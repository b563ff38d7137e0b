package ink

import (
	"cmp"
	"math"
)

// Frame says how the pictures of a data set sit in their frame. The zero Frame is MNIST's.
type Frame struct {
	Box float64 `json:"box,omitempty"` // the share of the frame that the ink spans, the way in which it spans most
	Pen float64 `json:"pen,omitempty"` // the width of a stroke, as a share of that span
	// The ink's width over its height is kept between these, as some sets stretch every picture to one shape.
	Narrowest float64 `json:"narrowest,omitempty"`
	Widest    float64 `json:"widest,omitempty"`
	Boxed     bool    `json:"boxed,omitempty"` // the middle of the ink's box is in the middle, and not its centre of mass
	Solid     bool    `json:"solid,omitempty"` // the pictures are of things, not of writing
}

// MNISTBox is the Box of MNIST's frame.
const MNISTBox = 20.0 / Side

const mnistPen = 0.11

// Format is the size and the frame of the pictures that a model takes.
type Format struct {
	Height, Width int
	Frame
}

// MNIST is the format of MNIST's pictures.
var MNIST = Format{Height: Side, Width: Side}

// A Figure is a [Drawing] or a [Trace].
type Figure interface {
	// paint fills the box, as large as fits.
	paint(b *box, frame Frame)
}

// Render draws a figure in the format, row by row, with 0 for paper and 255 for the darkest
// ink. The pen's width is relative to the figure, so its size, its position and how densely
// its lines are sampled change nothing. Points that are not finite are skipped, and a figure
// without points is all zero. In a solid frame, closed outlines are filled.
func (f Format) Render(figure Figure) []byte {
	// A frame may come from a damaged file, so each number is held to what can be drawn.
	share := within(cmp.Or(f.Box, MNISTBox), 0, 1)
	height, width := max(1, nearest(share*float64(f.Height))), max(1, nearest(share*float64(f.Width)))
	b := &box{height: height, width: width, ink: make([]float64, height*width)}
	b.pen = within(cmp.Or(f.Pen, mnistPen), 0.01, 0.5) * float64(min(height, width))
	if figure.paint(b, f.Frame); f.Solid {
		b.fillOutlines()
	}
	return b.pasted(f)
}

func within(x, low, high float64) float64 { return min(max(x, low), high) }

// stretch is how much wider a figure must be made, to have a shape that the data set has.
func (f Frame) stretch(halfWidth, halfHeight float64) float64 {
	// Such sets stretch even a 1, but a line that is all but upright must stay a line.
	const most = 10.0
	aspect := halfWidth / halfHeight
	if f.Widest == 0 || !(aspect > 0) || math.IsInf(aspect, 0) {
		return 1
	}
	// The frame's shapes include the pen, and the figure's does not.
	pen := within(f.Pen, 0, 0.5)
	return within(within(aspect, (f.Narrowest-pen)/(1-pen), (f.Widest-pen)/(1-pen))/aspect, 1/most, most)
}

// placing maps a figure into a box.
type placing struct {
	centre  Point
	stretch float64 // of X
	half    float64 // the distance from the centre that reaches the top of the box
}

// placingOf fits bounds into a box whose height is tallness times its width.
func (f Frame) placingOf(b Bounds, tallness float64) placing {
	// Halving first keeps the largest coordinates from overflowing.
	halfWidth, halfHeight := b.High.X/2-b.Low.X/2, b.High.Y/2-b.Low.Y/2
	stretch := f.stretch(halfWidth, halfHeight)
	return placing{b.Centre(), stretch, max(halfWidth*stretch*tallness, halfHeight)}
}
