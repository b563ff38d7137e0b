package photo

import (
	"cmp"
	"math"
	"slices"
)

// tiltOf returns the angle of the rows, in radians clockwise. Neighbours give a rough one,
// and the ends of the rows that it leads to give a better one.
func tiltOf(marks []*mark) float64 {
	const steepest = 0.6
	var angles []float64
	for _, m := range marks {
		nearest, angle := 4*m.height(), math.NaN()
		for _, other := range marks {
			if dx, dy := offset(m, other); dx > 0 && dx < nearest && math.Abs(dy) < steepest*dx {
				nearest, angle = dx, math.Atan2(dy, dx)
			}
		}
		if !math.IsNaN(angle) {
			angles = append(angles, angle)
		}
	}
	if len(angles) < 2 {
		return 0
	}
	rough := median(angles)
	var across, down float64
	for _, row := range arrange(marks, rough) {
		dx, dy := offset(row[0], row[len(row)-1])
		across, down = across+dx, down+dy
	}
	return math.Atan2(down, across)
}

func offset(from, to *mark) (dx, dy float64) {
	x0, y0 := from.centre()
	x1, y1 := to.centre()
	return x1 - x0, y1 - y0
}

// arrange sorts marks into rows. Each joins the row whose last marks are most level with it, so a row may wander.
func arrange(marks []*mark, tilt float64) (rows [][]*mark) {
	sin, cos := math.Sincos(tilt)
	along := func(m *mark) float64 {
		x, y := m.centre()
		return cos*x + sin*y
	}
	level := func(marks ...*mark) (mean float64) {
		for _, m := range marks {
			x, y := m.centre()
			mean += (cos*y - sin*x) / float64(len(marks))
		}
		return mean
	}
	marks = slices.Clone(marks)
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Compare(along(a), along(b)) })
	for _, m := range marks {
		best, least := len(rows), 0.7
		for i, row := range rows {
			if miss := math.Abs(level(m)-level(row[max(0, len(row)-2):]...)) / max(m.height(), row[len(row)-1].height()); miss < least {
				best, least = i, miss
			}
		}
		if best == len(rows) {
			rows = append(rows, nil)
		}
		rows[best] = append(rows[best], m)
	}
	slices.SortStableFunc(rows, func(a, b []*mark) int { return cmp.Compare(level(a...), level(b...)) })
	return rows
}
