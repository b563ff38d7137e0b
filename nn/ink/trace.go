package ink

import "math"

// Trace is a digit that was found in a picture.
type Trace struct {
	Pixels      []Point // the centres of those with ink, one unit apart
	StrokeWidth float64 // in the same unit
}

// paint widens strokes that are thinner than the pen.
func (t Trace) paint(b *box, frame Frame) {
	const fine = 4 // samples along a pixel of the box
	if len(t.Pixels) == 0 {
		return
	}
	rows, columns, height := fine*b.height, fine*b.width, float64(b.height)
	fit := frame.placingOf(Drawing{t.Pixels}.Bounds(), height/float64(b.width))
	size := 2*fit.half + 1
	// Widening also enlarges the figure: (width + growth) / (size + growth) is the pen's share of the box.
	growth := max(0, (b.pen*size-height*t.StrokeWidth)/(height-b.pen))
	scale := float64(rows) / (size + growth)
	reach := max((growth/2+0.6)*scale, 0.6*scale*fit.stretch, 0.75) // enough to leave no holes between neighbours

	inked := make([]bool, rows*columns)
	for _, p := range t.Pixels {
		x, y := (p.X-fit.centre.X)*scale*fit.stretch+float64(columns-1)/2, (p.Y-fit.centre.Y)*scale+float64(rows-1)/2
		for row := max(0, int(math.Ceil(y-reach))); row < rows && float64(row) < y+reach; row++ {
			half := math.Sqrt(math.Abs(reach*reach - (float64(row)-y)*(float64(row)-y)))
			for column := max(0, int(math.Ceil(x-half))); column < columns && float64(column) <= x+half; column++ {
				inked[row*columns+column] = true
			}
		}
	}
	for row := range rows {
		amounts := b.row(row / fine)
		for column, on := range inked[row*columns : (row+1)*columns] {
			if on {
				amounts[column/fine]++
			}
		}
	}
}
