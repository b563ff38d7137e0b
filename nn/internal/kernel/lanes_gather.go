package kernel

import (
	"math/bits"
	"unsafe"
)

// These kernels move values without arithmetic. Labels and indexes ride
// through them in float lanes, as bit patterns.

// findNonZero sets a bit of masks for each value that is not zero.
func findNonZero(masks []uint64, values []float32) {
	const block = blockVectors * lanes
	p := first(values)
	for word := range masks {
		var mask uint64
		for bit := 0; bit < min(wordBits, len(values)-word*wordBits); bit += block {
			mask |= join(place(nonZero(p, 0), 0), place(nonZero(p, 1), 1), place(nonZero(p, 2), 2), place(nonZero(p, 3), 3)) << (bit & 63)
			p = at(p, block)
		}
		masks[word] = mask
	}
	leave()
}

// findNonZeroDown does that down each column of up to 32 rows.
func findNonZeroDown(masks []uint32, m Matrix) {
	zero := splatBits(0)
	for i := range m.cols / lanes {
		mask, p := zero, at(m.data, i*lanes+m.rows*m.stride)
		for range m.rows {
			p = at(p, -m.stride)
			mask = subtractBits(addBits(mask, mask), nonZero(p, 0)) // all ones is −1
		}
		store(first(masks), i, mask)
	}
	leave()
}

func stitch(to, from *Terms, l *Lister, pieces []Piece) {
	index, value, masks, counts := first(from.Index), first(from.Value), first(l.masks), first(l.counts)
	toIndex, toValue, ends := first(to.Index), first(to.Value), first(to.Bounds[1:])
	// rank is the number of entries that come from values before the i-th.
	rank := func(i uint32) int {
		word := int(i / wordBits)
		return intAt(counts, word) + bits.OnesCount64(*(*uint64)(unsafe.Add(masks, 8*word))&(1<<(i%wordBits)-1))
	}
	for r, count := 0, 0; r < len(pieces); r++ {
		k, end := rank(pieces[r].From), rank(pieces[r].To)
		i, v, toI, toV := at(index, k), at(value, k), at(toIndex, count), at(toValue, count)
		count += end - k
		*(*int32)(at(ends, r)) = int32(count)
		// Copying too much is cheaper than a branch on the length; the next piece overwrites it.
		for more := true; more; more = k < end {
			store(toI, 0, load(i, 0))
			store(toI, 1, load(i, 1))
			store(toV, 0, load(v, 0))
			store(toV, 1, load(v, 1))
			k, i, v, toI, toV = k+2*lanes, at(i, 2*lanes), at(v, 2*lanes), at(toI, 2*lanes), at(toV, 2*lanes)
		}
	}
	leave()
}

func copyMatrix(out, m Matrix) {
	for r := range m.rows {
		to, from := at(out.data, r*out.stride), at(m.data, r*m.stride)
		for i := range m.cols / lanes {
			store(to, i, load(from, i))
		}
	}
	leave()
}

func maxPool(out []float32, winners []int32, in []float32, p *Pooling) {
	right, down, labels := p.Right, p.Down, first(p.Labels)
	rightLabel, downLabel := splatBits(p.RightLabel), splatBits(p.DownLabel)
	for i, corner := range p.Corners {
		window := at(first(in), int(corner))
		a, b := load(window, 0), load(at(window, right), 0)
		c, d := load(at(window, down), 0), load(at(window, down+right), 0)
		bWins, dWins := b.Greater(a), d.Greater(c)
		top, bottom := b.IfElse(bWins, a), d.IfElse(dWins, c)
		bottomWins := bottom.Greater(top)
		store(first(out), i, bottom.IfElse(bottomWins, top))
		move := addBits(downLabel, rightLabel.Masked(dWins)).IfElse(bottomWins, rightLabel.Masked(bWins))
		store(first(winners), i, addBits(load(labels, i), move))
	}
	leave()
}
