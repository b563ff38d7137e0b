package photo

// plane is a byte a pixel, row by row. A loop is fast in wasm only if its function calls
// nothing, so the hot ones have functions of their own, which are kept from being inlined.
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

//go:noinline
func subtractFromWhite(out, in []byte) {
	for i, v := range in {
		out[i] = ^v
	}
}

func (p plane) transposed() plane {
	out := newPlane(p.height, p.width)
	y := 0
	for ; y+4 <= p.height; y += 4 {
		interleave(out.pix[y:], p.row(y), p.row(y+1), p.row(y+2), p.row(y+3), p.height)
	}
	for ; y < p.height; y++ {
		for x, v := range p.row(y) {
			out.pix[x*p.height+y] = v
		}
	}
	return out
}

//go:noinline
func interleave(out, a, b, c, d []byte, stride int) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	for i := range a {
		o := (*[4]byte)(out[i*stride:])
		o[0], o[1], o[2], o[3] = a[i], b[i], c[i], d[i]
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

//go:noinline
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

//go:noinline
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
	i := 0
	for ; i+8 <= len(out); i += 8 {
		o, p, q := (*[8]byte)(out[i:]), (*[8]byte)(a[i:]), (*[8]byte)(b[i:])
		o[0], o[1], o[2], o[3] = larger(p[0], q[0]), larger(p[1], q[1]), larger(p[2], q[2]), larger(p[3], q[3])
		o[4], o[5], o[6], o[7] = larger(p[4], q[4]), larger(p[5], q[5]), larger(p[6], q[6]), larger(p[7], q[7])
	}
	for ; i < len(out); i++ {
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

//go:noinline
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
