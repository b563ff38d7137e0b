package photo

import (
	"math"
	"slices"
)

// rule is a thin line from left to right, perhaps tilted and a little bent.
type rule struct {
	left            int
	heights         []float64 // of its middle, at each column from left
	width, strength int
}

// eraseRules takes out the lines of ruled and squared paper, underlines, and the edges of the page.
func (s *sheet) eraseRules() {
	var counts histogram
	counts.add(s.ink.pix)
	counts[0] = 0
	darkest := counts.quantile(0.95)

	ruled := false
	for _, upright := range []bool{false, true} {
		lines := traceRules(s.ink)
		ruled = ruled || !upright && len(lines) >= 4 && s.ink.longSide() > smallSide
		for _, line := range lines {
			length := len(line.heights)
			span := float64(length) / float64(s.ink.width)
			faint, slender := 3*line.strength < 2*darkest, length > 45*line.width
			if ruled && (faint || slender || span > 0.9) || faint && span > 0.8 ||
				slender && s.ink.longSide() > smallSide && (span > 0.9 || !upright && span > 0.6) {
				line.erase(s.ink)
				if ruled {
					s.rules = line.strength
				}
			}
		}
		s.ink = s.ink.transposed()
	}
}

// traceRules finds the lines that cross at least three tenths of the plane.
func traceRules(ink plane) (lines []rule) {
	columns := ink.transposed()
	followed := newPlane(columns.width, columns.height)
	thickest := max(8, ink.longSide()/80)
	for x := 0; x < ink.width*7/10; x += 4 {
		column := columns.row(x)
		for y := nextInk(column, 0); y < len(column); y = nextInk(column, y) {
			top, bottom := runAround(column, y, len(column))
			if y = bottom; bottom-top > thickest || followed.row(x)[(top+bottom)/2] != 0 {
				continue
			}
			if line, ok := follow(columns, followed, x, float64(top+bottom-1)/2, thickest); ok {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

//go:noinline
func nextInk(pixels []byte, from int) int {
	for ; from+8 <= len(pixels); from += 8 {
		if p := (*[8]byte)(pixels[from:]); p[0]|p[1]|p[2]|p[3]|p[4]|p[5]|p[6]|p[7] != 0 {
			break
		}
	}
	for from < len(pixels) && pixels[from] == 0 {
		from++
	}
	return from
}

// runAround returns the run of ink that holds y, looking at most reach either way.
func runAround(column []byte, y, reach int) (top, bottom int) {
	for top = y; top > max(0, y-reach) && column[top-1] != 0; {
		top--
	}
	for bottom = y + 1; bottom < min(len(column), y+1+reach) && column[bottom] != 0; {
		bottom++
	}
	return top, bottom
}

// follow tracks a line to the right. It steers by thin runs of ink, and coasts through writing and gaps.
func follow(columns, followed plane, left int, y float64, thickest int) (line rule, ok bool) {
	const steepest = 0.5
	var heights []float64
	var widths, strengths []int
	slope, width, end := 0.0, float64(thickest), 0
	for x, gap := left, 0; x < columns.height && gap <= min(4+len(widths)/2, 4*thickest) && math.Abs(slope) < steepest; x++ {
		y += slope
		at := int(y + 0.5)
		for _, step := range [...]int{0, 1, -1} {
			if columns.at(at+step, x) != 0 {
				at += step
				break
			}
		}
		if gap++; columns.at(at, x) != 0 {
			gap = 0
			top, bottom := runAround(columns.row(x), at, thickest)
			miss := float64(top+bottom-1)/2 - y
			if float64(bottom-top) <= width+1.5 && math.Abs(miss) <= 2 {
				seen := float64(len(widths) + 1)
				y += miss * max(0.15, 1/math.Sqrt(seen))
				slope += miss * max(0.004, 0.5/(seen+4))
				width += (float64(bottom-top) - width) * max(0.03, 1/seen)
				widths, strengths = append(widths, bottom-top), append(strengths, int(slices.Max(columns.row(x)[top:bottom])))
				for i := top; i < bottom; i++ {
					followed.row(x)[i] = 1
				}
				end = x + 1 - left
			}
		}
		heights = append(heights, y)
	}
	if 10*end < 3*columns.height || end < 20 || 5*len(widths) < 2*end {
		return line, false
	}
	heights = heights[:end]
	for i, height := range heights {
		if chord := heights[0] + (heights[end-1]-heights[0])*float64(i)/float64(end-1); math.Abs(height-chord) > 1.5+0.025*float64(end) {
			return line, false
		}
	}
	// Tracing starts a few columns late, and stops short of a last crossing.
	before := min(left, 4)
	heights = slices.Concat(slices.Repeat(heights[:1], before), heights, slices.Repeat(heights[end-1:], min(4, columns.height-left-end)))
	return rule{left - before, heights, median(widths), median(strengths)}, true
}

// erase clears the line, but not the writing that is darker than it or passes through it.
func (r rule) erase(ink plane) {
	half := float64(r.width)/2 + 1
	for i, middle := range r.heights {
		x, top, bottom := r.left+i, int(math.Ceil(middle-half)), int(math.Floor(middle+half))
		through := min(
			max(ink.at(x-1, top-1), ink.at(x, top-1), ink.at(x+1, top-1)),
			max(ink.at(x-1, bottom+1), ink.at(x, bottom+1), ink.at(x+1, bottom+1)))
		for y := max(0, top); y <= min(bottom, ink.height-1); y++ {
			if v := &ink.row(y)[x]; int(*v) < r.strength+max(r.strength/3, 8, min(through, r.strength)+4) {
				*v = min(*v, byte(through))
			}
		}
	}
}

// median sorts values, of which there must be some.
func median[T int | float64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
