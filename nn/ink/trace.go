package ink

import "math"

// Trace is a digit that was found in a picture.
type Trace struct {
	Pixels      []Point // the centres of those with ink, one unit apart
	StrokeWidth float64 // in the same unit
}

// Digit renders the trace as [Drawing.Digit] does a drawing. Strokes thinner than its pen are widened to it.
func (t Trace) Digit() [Side * Side]byte {
	const (
		fine = 4 // samples along a pixel of the box
		side = boxSide * fine
	)
	var picture box
	if len(t.Pixels) == 0 {
		return picture.centred()
	}
	frame := Drawing{t.Pixels}.frame()
	size := 2*frame.halfSide + 1
	// Widening also enlarges the digit: (width + growth) / (size + growth) is the pen's share of the box.
	growth := max(0, (penWidth*size-boxSide*t.StrokeWidth)/(boxSide-penWidth))
	scale := side / (size + growth)
	reach := max((growth/2+0.6)*scale, 0.75) // enough to leave no holes between neighbours

	var inked [side * side]bool
	for _, p := range t.Pixels {
		x, y := (p.X-frame.centre.X)*scale+(side-1)/2.0, (p.Y-frame.centre.Y)*scale+(side-1)/2.0
		for row := max(0, int(math.Ceil(y-reach))); row < side && float64(row) < y+reach; row++ {
			half := math.Sqrt(math.Abs(reach*reach - (float64(row)-y)*(float64(row)-y)))
			for column := max(0, int(math.Ceil(x-half))); column < side && float64(column) <= x+half; column++ {
				inked[row*side+column] = true
			}
		}
	}
	for i, on := range &inked {
		if on {
			picture[i/side/fine*boxSide+i%side/fine]++
		}
	}
	return picture.centred()
}
