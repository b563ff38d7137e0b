package photo

// plane is a byte a pixel, row by row. The loops over it call nothing, which keeps them fast in wasm.
type plane struct {
	pix           []byte
	width, height int
}

func newPlane(width, height int) plane { return plane{make([]byte, width*height), width, height} }

func (p plane) row(y int) []byte { return p.pix[y*p.width : (y+1)*p.width] }

// rowNear returns row y, or the nearest that exists.
func (p plane) rowNear(y int) []byte { return p.row(max(0, min(y, p.height-1))) }

func (p plane) longSide() int { return max(p.width, p.height) }

// at returns 0 outside the plane.
func (p plane) at(x, y int) int {
	if uint(x) >= uint(p.width) || uint(y) >= uint(p.height) {
		return 0
	}
	return int(p.pix[y*p.width+x])
}

func (p plane) inverted() plane {
	out := newPlane(p.width, p.height)
	subtractFromWhite(out.pix, p.pix)
	return out
}

func subtractFromWhite(out, in []byte) {
	for i, v := range in {
		out[i] = ^v
	}
}

func (p plane) transposed() plane {
	out := newPlane(p.height, p.width)
	for y := range p.height {
		scatter(out.pix[y:], p.row(y), p.height)
	}
	return out
}

func scatter(out, in []byte, stride int) {
	for i, v := range in {
		out[i*stride] = v
	}
}

// shrunk averages blocks of factor × factor.
func (p plane) shrunk(factor int) plane {
	out := newPlane(p.width/factor, p.height/factor)
	for y := range out.height {
		averageBlocks(out.row(y), p.pix[y*factor*p.width:], p.width, factor)
	}
	return out
}

func averageBlocks(out, in []byte, stride, factor int) {
	for x := range out {
		sum := 0
		for line := range factor {
			for _, v := range in[line*stride+x*factor:][:factor] {
				sum += int(v)
			}
		}
		out[x] = byte(sum / (factor * factor))
	}
}

// smoothed blurs by 1 2 1 both ways.
func (p plane) smoothed() plane {
	out := newPlane(p.width, p.height)
	for y := range p.height {
		smoothRow(out.row(y), p.rowNear(y-1), p.row(y), p.rowNear(y+1))
	}
	return out
}

func smoothRow(out, above, row, below []byte) {
	here := int(above[0]) + 2*int(row[0]) + int(below[0])
	left := here
	for x := 1; x < len(out); x++ {
		right := int(above[x]) + 2*int(row[x]) + int(below[x])
		out[x-1] = byte((left + 2*here + right + 8) / 16)
		left, here = here, right
	}
	out[len(out)-1] = byte((left + 3*here + 8) / 16)
}

// closed fills in all that is dark and narrower than 2×radius+1, and leaves steps and slopes as they are.
func (p plane) closed(radius int) plane {
	brightest := p.brightestDown(radius).transposed().brightestDown(radius)
	return brightest.inverted().brightestDown(radius).transposed().brightestDown(radius).inverted()
}

// framed returns the plane with a margin that repeats its border, or with a negative margin cut off.
func (p plane) framed(margin int) plane {
	out := newPlane(p.width+2*margin, p.height+2*margin)
	for y := range out.height {
		from, to := p.rowNear(y-margin), out.row(y)
		copy(to[max(0, margin):], from[max(0, -margin):])
		for x := range margin {
			to[x], to[len(to)-1-x] = from[0], from[len(from)-1]
		}
	}
	return out
}

// brightestDown takes the maximum from radius rows above to radius rows below. A window is the end
// of one block of rows and the start of the next (van Herk, 1992), so the radius costs nothing.
func (p plane) brightestDown(radius int) plane {
	radius = min(radius, p.height)
	window := 2*radius + 1
	out, ends, start := newPlane(p.width, p.height), newPlane(p.width, window+1), make([]byte, p.width)
	for top := 0; top < p.height; top += window {
		for i := window - 1; i >= 0; i-- {
			brighter(ends.row(i), ends.row(i+1), p.rowNear(top+i-radius))
		}
		clear(start)
		for y := top; y < min(top+window, p.height); y++ {
			brighter(start, start, p.rowNear(y+radius))
			brighter(out.row(y), ends.row(y-top), start)
		}
	}
	return out
}

func brighter(out, a, b []byte) {
	larger := func(a, b byte) byte {
		difference := int(a) - int(b)
		return byte(int(a) - difference&(difference>>63))
	}
	for ; len(out) >= 4 && len(a) >= 4 && len(b) >= 4; out, a, b = out[4:], a[4:], b[4:] {
		out[0], out[1], out[2], out[3] = larger(a[0], b[0]), larger(a[1], b[1]), larger(a[2], b[2]), larger(a[3], b[3])
	}
	for i := range out {
		out[i] = larger(a[i], b[i])
	}
}

// blurred takes the mean over a square of 2×radius+1.
func (p plane) blurred(radius int) plane {
	return p.meanDown(radius).transposed().meanDown(radius).transposed()
}

func (p plane) meanDown(radius int) plane {
	out, sums := newPlane(p.width, p.height), make([]int, p.width)
	for y := -2 * radius; y < p.height; y++ {
		entering, leaving, mean := p.rowNear(y+radius), p.rowNear(y-radius), out.rowNear(y)
		for x := range sums {
			sums[x] += int(entering[x])
			if y >= 0 {
				mean[x] = byte(sums[x] / (2*radius + 1))
				sums[x] -= int(leaving[x])
			}
		}
	}
	return out
}

// histogram counts pixels by value.
type histogram [256]int

func (h *histogram) add(pixels []byte) {
	for _, v := range pixels {
		h[v]++
	}
}

// quantile returns the value that this share of the pixels does not exceed.
func (h *histogram) quantile(share float64) int {
	total := 0
	for _, count := range h {
		total += count
	}
	left := int(share * float64(total))
	for v, count := range h {
		if left -= count; left < 0 {
			return v
		}
	}
	return 0
}
