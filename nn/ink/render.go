package ink

import "math"

const (
	penWidth = 0.11 * boxSide

	// edgeWidth is the distance, in pixels, over which ink fades to paper.
	// This one gives about MNIST's share of grey pixels.
	edgeWidth = 1.2

	// penReach is how far from the pen's path a pixel still gets ink.
	penReach = (penWidth + edgeWidth) / 2
)

// render draws the strokes with a round pen, as large as fits the box.
func (d Drawing) render() *box {
	// Keeping the distance to the nearest segment, rather than adding up ink,
	// is what makes joints, overlaps and the number of points invisible.
	var path distances
	for i := range path {
		path[i] = penReach * penReach
	}
	frame := d.frame()
	for _, stroke := range d {
		var from Point
		started := false
		for _, point := range stroke {
			if !point.finite() {
				continue
			}
			to := frame.place(point)
			if !started {
				from, started = to, true
			}
			path.addSegment(from, to)
			from = to
		}
	}
	var picture box
	for i, squared := range path {
		if squared < penReach*penReach {
			picture[i] = min((penReach-math.Sqrt(squared))/edgeWidth, 1)
		}
	}
	return &picture
}

func (p Point) finite() bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// frame is the smallest square around a drawing.
type frame struct {
	centre   Point
	halfSide float64
}

func (d Drawing) frame() frame {
	b := d.Bounds()
	// Halving first keeps the largest coordinates from overflowing.
	return frame{centre: b.Centre(), halfSide: max(b.High.X/2-b.Low.X/2, b.High.Y/2-b.Low.Y/2)}
}

// place converts a point to pixels of the box, leaving room for the pen.
func (f frame) place(p Point) Point {
	const middle, extent = (boxSide - 1) / 2.0, (boxSide - penWidth) / 2
	if f.halfSide == 0 {
		return Point{middle, middle}
	}
	return Point{middle + (p.X-f.centre.X)/f.halfSide*extent, middle + (p.Y-f.centre.Y)/f.halfSide*extent}
}

// distances holds, for each pixel of the box, the squared distance to the pen's path.
type distances [boxSide * boxSide]float64

func (d *distances) addSegment(from, to Point) {
	dx, dy := to.X-from.X, to.Y-from.Y
	perLength := 1 / max(dx*dx+dy*dy, 1e-12)
	left, right := pixelsInReach(from.X, to.X)
	top, bottom := pixelsInReach(from.Y, to.Y)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			x, y := float64(column)-from.X, float64(row)-from.Y
			// Plain comparisons: min and max of floats are calls in wasm.
			switch along := (x*dx + y*dy) * perLength; {
			case along >= 1:
				x, y = x-dx, y-dy
			case along > 0:
				x, y = x-along*dx, y-along*dy
			}
			if squared := x*x + y*y; squared < d[row*boxSide+column] {
				d[row*boxSide+column] = squared
			}
		}
	}
}

func pixelsInReach(a, b float64) (first, last int) {
	return max(int(math.Ceil(min(a, b)-penReach)), 0), min(int(max(a, b)+penReach), boxSide-1)
}
