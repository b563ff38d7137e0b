package ink

import "math"

// edgeWidth is the distance, in pixels, over which ink fades to paper.
// This one gives about MNIST's share of grey pixels.
const edgeWidth = 1.2

// paint draws the strokes with a round pen.
func (d Drawing) paint(b *box, frame Frame) {
	// Keeping the distance to the nearest segment, rather than adding up ink,
	// is what makes joints, overlaps and the number of points invisible.
	path := distances{squared: b.ink, height: b.height, width: b.width, reach: (b.pen + edgeWidth) / 2}
	beyond := path.reach * path.reach
	for i := range path.squared {
		path.squared[i] = beyond
	}
	middle := Point{float64(b.width-1) / 2, float64(b.height-1) / 2}
	extent := (float64(b.height) - b.pen) / 2 // leaves room for the pen
	fit := frame.placingOf(d.Bounds(), extent/((float64(b.width)-b.pen)/2))
	for _, stroke := range d {
		var from Point
		started := false
		for _, point := range stroke {
			if !point.finite() {
				continue
			}
			to := middle
			if fit.half != 0 {
				to.X += (point.X - fit.centre.X) / fit.half * extent * fit.stretch
				to.Y += (point.Y - fit.centre.Y) / fit.half * extent
			}
			if !started {
				from, started = to, true
			}
			path.addSegment(from, to)
			from = to
		}
	}
	for i, squared := range path.squared {
		if b.ink[i] = 0; squared < beyond {
			b.ink[i] = min((path.reach-math.Sqrt(squared))/edgeWidth, 1)
		}
	}
}

func (p Point) finite() bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// distances holds, for each pixel of a box, how far it is from the pen's path.
type distances struct {
	squared       []float64
	height, width int
	reach         float64 // how far from the path a pixel still gets ink
}

func (d *distances) addSegment(from, to Point) {
	dx, dy := to.X-from.X, to.Y-from.Y
	perLength := 1 / max(dx*dx+dy*dy, 1e-12)
	left, right := d.inReach(from.X, to.X, d.width)
	top, bottom := d.inReach(from.Y, to.Y, d.height)
	for row := top; row <= bottom; row++ {
		nearest := d.squared[row*d.width:]
		for column := left; column <= right; column++ {
			x, y := float64(column)-from.X, float64(row)-from.Y
			// Plain comparisons: min and max of floats are calls in wasm.
			switch along := (x*dx + y*dy) * perLength; {
			case along >= 1:
				x, y = x-dx, y-dy
			case along > 0:
				x, y = x-along*dx, y-along*dy
			}
			if squared := x*x + y*y; squared < nearest[column] {
				nearest[column] = squared
			}
		}
	}
}

func (d *distances) inReach(a, b float64, side int) (first, last int) {
	return max(int(math.Ceil(min(a, b)-d.reach)), 0), min(int(max(a, b)+d.reach), side-1)
}
