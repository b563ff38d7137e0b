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
		return load(p, i).MulAdd(x, total)
	}
	return total
}

// addTwo sums two products first, which halves the chain of additions that wait on total.
func addTwo(n, i int, total vec, p unsafe.Pointer, x vec, q unsafe.Pointer, y vec) vec {
	if i < n {
		return total.Add(load(p, i).MulAdd(x, load(q, i).Mul(y)))
	}
	return total
}

func addInto(n, i int, p unsafe.Pointer, x, y vec) {
	if i < n {
		store(p, i, x.MulAdd(y, load(p, i)))
	}
}

// multiplyTile keeps a tile of one output row in registers, and adds to it
// the rows of b that a names, four at a time.
func multiplyTile[T tile](out Matrix, a Sparse, b, start Matrix, _ float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	stride := b.stride * floatBytes
	for r := range a.Rows {
		row := &a.Rows[r]
		k, end, shift := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)), int(row.Shift)*stride
		p := at(start.data, r*start.stride)
		t0, t1, t2, t3 := loadIn(n, 0, p), loadIn(n, 1, p), loadIn(n, 2, p), loadIn(n, 3, p)
		t4, t5, t6, t7 := loadIn(n, 4, p), loadIn(n, 5, p), loadIn(n, 6, p), loadIn(n, 7, p)
		for ; k+4 <= end; k += 4 {
			i, v := at(index, k), at(value, k)
			p, x := unsafe.Add(b.data, intAt(i, 0)*stride+shift), splat(floatAt(v, 0))
			q, y := unsafe.Add(b.data, intAt(i, 1)*stride+shift), splat(floatAt(v, 1))
			t0, t1 = addTwo(n, 0, t0, p, x, q, y), addTwo(n, 1, t1, p, x, q, y)
			t2, t3 = addTwo(n, 2, t2, p, x, q, y), addTwo(n, 3, t3, p, x, q, y)
			t4, t5 = addTwo(n, 4, t4, p, x, q, y), addTwo(n, 5, t5, p, x, q, y)
			t6, t7 = addTwo(n, 6, t6, p, x, q, y), addTwo(n, 7, t7, p, x, q, y)
			p, x = unsafe.Add(b.data, intAt(i, 2)*stride+shift), splat(floatAt(v, 2))
			q, y = unsafe.Add(b.data, intAt(i, 3)*stride+shift), splat(floatAt(v, 3))
			t0, t1 = addTwo(n, 0, t0, p, x, q, y), addTwo(n, 1, t1, p, x, q, y)
			t2, t3 = addTwo(n, 2, t2, p, x, q, y), addTwo(n, 3, t3, p, x, q, y)
			t4, t5 = addTwo(n, 4, t4, p, x, q, y), addTwo(n, 5, t5, p, x, q, y)
			t6, t7 = addTwo(n, 6, t6, p, x, q, y), addTwo(n, 7, t7, p, x, q, y)
		}
		for ; k < end; k++ {
			p, x := unsafe.Add(b.data, intAt(index, k)*stride+shift), splat(floatAt(value, k))
			t0, t1, t2, t3 = addOne(n, 0, t0, p, x), addOne(n, 1, t1, p, x), addOne(n, 2, t2, p, x), addOne(n, 3, t3, p, x)
			t4, t5, t6, t7 = addOne(n, 4, t4, p, x), addOne(n, 5, t5, p, x), addOne(n, 6, t6, p, x), addOne(n, 7, t7, p, x)
		}
		p = at(out.data, r*out.stride)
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

// dotTile keeps a tile of one row of c in registers, and takes its dot
// product with each row of b that a names.
func dotTile[T tile](out Matrix, a Sparse, b, c Matrix, _ float32) {
	var width T
	n := len(width)
	index, bounds := first(a.Index), first(a.Bounds)
	for r := range a.Rows {
		row := &a.Rows[r]
		p, sums := at(c.data, r*c.stride), at(out.data, r*out.stride)
		t0, t1, t2, t3 := loadIn(n, 0, p), loadIn(n, 1, p), loadIn(n, 2, p), loadIn(n, 3, p)
		t4, t5, t6, t7 := loadIn(n, 4, p), loadIn(n, 5, p), loadIn(n, 6, p), loadIn(n, 7, p)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			i := intAt(index, k) + int(row.Shift)
			p := at(b.data, i*b.stride)
			dot := addOne(n, 3, addOne(n, 2, addOne(n, 1, load(p, 0).Mul(t0), p, t1), p, t2), p, t3)
			if n > 4 {
				dot = dot.Add(addOne(n, 7, addOne(n, 6, addOne(n, 5, load(p, 4).Mul(t4), p, t5), p, t6), p, t7))
			}
			*(*float32)(at(sums, i)) += sum(dot)
		}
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
		p, shift := at(c.data, r*c.stride), int(row.Shift)
		t0, t1, t2, t3 := loadIn(n, 0, p), loadIn(n, 1, p), loadIn(n, 2, p), loadIn(n, 3, p)
		t4, t5, t6, t7 := loadIn(n, 4, p), loadIn(n, 5, p), loadIn(n, 6, p), loadIn(n, 7, p)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			p, x := at(out.data, (intAt(index, k)+shift)*out.stride), splat(floatAt(value, k)).Mul(s)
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
