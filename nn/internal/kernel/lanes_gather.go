package kernel

// These kernels move values without arithmetic. Labels and indexes ride
// through them in float lanes, as bit patterns.

// compress appends the non-zero values and their labels to t, from entry count
// on. It notes the count after each vector in marks, and returns the last.
func compress(t *Terms, count int, values []float32, labels, marks []int32) int {
	index, value := first(t.Index), first(t.Value)
	for i := 0; i < len(values)/lanes; i += blockVectors {
		from, label, mark := at(first(values), i*lanes), at(first(labels), i*lanes), at(first(marks), i)
		keep := func(j int) {
			v := load(from, j)
			set := nonZeroLanes(v)
			store(at(value, count), 0, squeeze(v, set))
			store(at(index, count), 0, squeeze(load(label, j), set))
			count += countLanes(set)
			*(*int32)(at(mark, j)) = int32(count)
		}
		keep(0)
		keep(1)
		keep(2)
		keep(3)
	}
	leave()
	return count
}

func stitch(to *Terms, from Sparse) {
	index, value, bounds := first(from.Index), first(from.Value), first(from.Bounds)
	toIndex, toValue, ends := first(to.Index), first(to.Value), first(to.Bounds[1:])
	count := 0
	for r := range from.Rows {
		row := &from.Rows[r]
		k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To))
		place := count
		count += end - k
		*(*int32)(at(ends, r)) = int32(count)
		// Copying too much is cheaper than a branch on the length; the next row overwrites it.
		for more := true; more; more = k < end {
			store(at(toIndex, place), 0, load(at(index, k), 0))
			store(at(toIndex, place), 1, load(at(index, k), 1))
			store(at(toValue, place), 0, load(at(value, k), 0))
			store(at(toValue, place), 1, load(at(value, k), 1))
			k, place = k+2*lanes, place+2*lanes
		}
	}
	leave()
}

func copyRuns(to, from []float32, starts []int32, length int) {
	for r, start := range starts {
		for i, more := 0, true; more; more = i < length {
			p, q := at(first(to), r*length+i), at(first(from), int(start)+i)
			store(p, 0, load(q, 0))
			store(p, 1, load(q, 1))
			i += 2 * lanes
		}
	}
	leave()
}

func maxPool(out []float32, winners []int32, in []float32, p *Pooling) {
	right, down, labels := p.Right, p.Down, first(p.Labels)
	rightLabel, downLabel := splatBits(p.RightLabel), splatBits(p.DownLabel)
	bothLabel := addBits(rightLabel, downLabel)
	for i, corner := range p.Corners {
		window := at(first(in), int(corner))
		a, b := load(window, 0), load(at(window, right), 0)
		c, d := load(at(window, down), 0), load(at(window, down+right), 0)
		bWins, dWins := b.Greater(a), d.Greater(c)
		top, bottom := b.IfElse(bWins, a), d.IfElse(dWins, c)
		bottomWins := bottom.Greater(top)
		store(first(out), i, bottom.IfElse(bottomWins, top))
		move := bothLabel.IfElse(dWins, downLabel).IfElse(bottomWins, rightLabel.Masked(bWins))
		store(first(winners), i, addBits(load(labels, i), move))
	}
	leave()
}
