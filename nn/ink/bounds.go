package ink

import "math"

// Bounds is an upright rectangle.
type Bounds struct{ Low, High Point }

// Bounds returns the smallest rectangle around the finite points. Without any, its width is negative.
func (d Drawing) Bounds() Bounds {
	b := Bounds{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, stroke := range d {
		for _, p := range stroke {
			if p.finite() {
				b = b.Union(Bounds{p, p})
			}
		}
	}
	return b
}

// Width is the extent from left to right.
func (b Bounds) Width() float64 { return b.High.X - b.Low.X }

// Height is the extent from top to bottom.
func (b Bounds) Height() float64 { return b.High.Y - b.Low.Y }

// Size is the longer side.
func (b Bounds) Size() float64 { return max(b.Width(), b.Height()) }

// Centre is the middle of the rectangle.
func (b Bounds) Centre() Point {
	// Halving first keeps the largest coordinates from overflowing.
	return Point{b.Low.X/2 + b.High.X/2, b.Low.Y/2 + b.High.Y/2}
}

// Union is the smallest rectangle around both.
func (b Bounds) Union(c Bounds) Bounds {
	return Bounds{Point{min(b.Low.X, c.Low.X), min(b.Low.Y, c.Low.Y)}, Point{max(b.High.X, c.High.X), max(b.High.Y, c.High.Y)}}
}

// Distance is the shortest way from one rectangle to the other, and 0 if they meet.
func (b Bounds) Distance(c Bounds) float64 {
	return math.Hypot(max(0, b.Low.X-c.High.X, c.Low.X-b.High.X), max(0, b.Low.Y-c.High.Y, c.Low.Y-b.High.Y))
}

// Moved returns a copy of the drawing with every point mapped.
func (d Drawing) Moved(move func(Point) Point) Drawing {
	moved := make(Drawing, len(d))
	for i, stroke := range d {
		moved[i] = make(Stroke, len(stroke))
		for j, p := range stroke {
			moved[i][j] = move(p)
		}
	}
	return moved
}
