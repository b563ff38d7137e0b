package kernel

import "unsafe"

// tile carries a width in vectors as the length of an array. Go compiles a
// generic function once for each length, and drops the work on vectors past it.
type tile interface {
	[1]byte | [2]byte | [3]byte | [4]byte | [5]byte | [6]byte | [7]byte | [8]byte
}

// In these helpers n is the tile's width, and i a vector that may lie outside it.

func loadIn(n, i int, p unsafe.Pointer) (v vec) {
	if i < n {
		v = load(p, i)
	}
	return v
}

func storeIn(n, i int, p unsafe.Pointer, v vec) {
	if i < n {
		store(p, i, v)
	}
}

func addOne(n, i int, total vec, p unsafe.Pointer, x vec) vec {
	if i < n {
		return now(load(p, i).MulAdd(x, total))
	}
	return total
}

// addTwo sums two products first, which halves the chain of additions that wait on total.
func addTwo(n, i int, total vec, p unsafe.Pointer, x vec, q unsafe.Pointer, y vec) vec {
	if i < n {
		return now(total.Add(load(p, i).MulAdd(x, load(q, i).Mul(y))))
	}
	return total
}

func splatAt(p unsafe.Pointer, i int) vec { return splat(floatAt(p, i)) }

func addInto(n, i int, p unsafe.Pointer, x, y vec) {
	if i < n {
		store(p, i, x.MulAdd(y, load(p, i)))
	}
}

// multiplyTile keeps a tile of one output row in registers, and adds to it
// the rows of b that a names, two at a time.
func multiplyTile[T tile](out Matrix, a Sparse, b, start Matrix, _ float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	for r := range a.Rows {
		row := &a.Rows[r]
		k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To))
		shift := int(row.Shift)
		// An odd entry goes first. If there is none, zero times row 0 is cheaper than a branch.
		odd := (end - k) & 1
		p, x := rowOf(b.data, (intAt(index, k)+shift)&-odd, b.stride), splatBits(int32(intAt(value, k)&-odd))
		q := rowOf(start.data, r, start.stride)
		t0, t1 := addOne(n, 0, loadIn(n, 0, q), p, x), addOne(n, 1, loadIn(n, 1, q), p, x)
		t2, t3 := addOne(n, 2, loadIn(n, 2, q), p, x), addOne(n, 3, loadIn(n, 3, q), p, x)
		t4, t5 := addOne(n, 4, loadIn(n, 4, q), p, x), addOne(n, 5, loadIn(n, 5, q), p, x)
		t6, t7 := addOne(n, 6, loadIn(n, 6, q), p, x), addOne(n, 7, loadIn(n, 7, q), p, x)
		i, v, stop := at(index, k+odd), at(value, k+odd), at(index, end)
		// The next two rows are looked up a turn ahead, as offsets. After the last turn they may lie
		// outside b, and the collector must never meet a pointer there.
		toP, toQ := (intAt(i, 0)+shift)*b.stride, (intAt(i, 1)+shift)*b.stride
		for ; i != stop; i, v = at(i, 2), at(v, 2) {
			p, q := unsafe.Add(b.data, -toP), unsafe.Add(b.data, -toQ)
			x, y := splatAt(v, 0), splatAt(v, 1)
			t0, t1 = addTwo(n, 0, t0, p, x, q, y), addTwo(n, 1, t1, p, x, q, y)
			t2, t3 = addTwo(n, 2, t2, p, x, q, y), addTwo(n, 3, t3, p, x, q, y)
			t4, t5 = addTwo(n, 4, t4, p, x, q, y), addTwo(n, 5, t5, p, x, q, y)
			t6, t7 = addTwo(n, 6, t6, p, x, q, y), addTwo(n, 7, t7, p, x, q, y)
			toP, toQ = (intAt(i, 2)+shift)*b.stride, (intAt(i, 3)+shift)*b.stride
		}
		p = rowOf(out.data, r, out.stride)
		storeIn(n, 0, p, t0)
		storeIn(n, 1, p, t1)
		storeIn(n, 2, p, t2)
		storeIn(n, 3, p, t3)
		storeIn(n, 4, p, t4)
		storeIn(n, 5, p, t5)
		storeIn(n, 6, p, t6)
		storeIn(n, 7, p, t7)
	}
	leave()
}

// scatterTile keeps a tile of one row of c in registers, and adds a multiple
// of it to each row of out that a names.
func scatterTile[T tile](out Matrix, a Sparse, _, c Matrix, scale float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	s := splat(scale)
	for r := range a.Rows {
		row := &a.Rows[r]
		p, base := rowOf(c.data, r, c.stride), rowOf(out.data, int(row.Shift), out.stride)
		t0, t1, t2, t3 := loadIn(n, 0, p).Mul(s), loadIn(n, 1, p).Mul(s), loadIn(n, 2, p).Mul(s), loadIn(n, 3, p).Mul(s)
		t4, t5, t6, t7 := loadIn(n, 4, p).Mul(s), loadIn(n, 5, p).Mul(s), loadIn(n, 6, p).Mul(s), loadIn(n, 7, p).Mul(s)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			p, x := rowOf(base, intAt(index, k), out.stride), splatAt(value, k)
			addInto(n, 0, p, x, t0)
			addInto(n, 1, p, x, t1)
			addInto(n, 2, p, x, t2)
			addInto(n, 3, p, x, t3)
			addInto(n, 4, p, x, t4)
			addInto(n, 5, p, x, t5)
			addInto(n, 6, p, x, t6)
			addInto(n, 7, p, x, t7)
		}
	}
	leave()
}

// dots takes the dot products of a row of c with four rows of b at a time. The
// last entry of a row stands in for any that are missing from its last four.
func dots(out Matrix, a Sparse, c, b Matrix) {
	index, bounds, stride := first(a.Index), first(a.Bounds), b.stride*floatBytes
	for r := range a.Rows {
		sums, stop := at(out.data, r*out.stride), at(c.data, r*c.stride+b.cols)
		for k, last := intAt(bounds, int(a.Rows[r].From)), intAt(bounds, int(a.Rows[r].To))-1; k <= last; k += 4 {
			i0, i1, i2, i3 := intAt(index, k), intAt(index, lesser(k+1, last)), intAt(index, lesser(k+2, last)), intAt(index, lesser(k+3, last))
			p0, p1, p2, p3 := unsafe.Add(b.data, i0*stride), unsafe.Add(b.data, i1*stride), unsafe.Add(b.data, i2*stride), unsafe.Add(b.data, i3*stride)
			var t0, t1, t2, t3 vec
			for q := at(c.data, r*c.stride); q != stop; q = at(q, lanes) {
				x := load(q, 0)
				t0, t1, t2, t3 = addOne(1, 0, t0, p0, x), addOne(1, 0, t1, p1, x), addOne(1, 0, t2, p2, x), addOne(1, 0, t3, p3, x)
				p0, p1, p2, p3 = at(p0, lanes), at(p1, lanes), at(p2, lanes), at(p3, lanes)
			}
			storeSum(at(sums, i0), t0)
			storeSum(at(sums, i1), t1)
			storeSum(at(sums, i2), t2)
			storeSum(at(sums, i3), t3)
		}
	}
	leave()
}
