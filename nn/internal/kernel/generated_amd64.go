// Code generated from lanes_*.go by go generate. DO NOT EDIT.

//go:build go1.27 && goexperiment.simd

package kernel

import (
	"math"
	"math/bits"
	"unsafe"
)

func fromBytesAVX2(out []float32, in []byte, scale, offset float32) {
	s, o := splatAVX2(scale), splatAVX2(offset)
	for i := 0; i < len(in); i += 2 * lanesAVX2 {
		to, from := at(first(out), i), unsafe.Add(first(in), i)
		storeAVX2(to, 0, loadBytesAVX2(from, 0).Mul(s).Add(o))
		storeAVX2(to, 1, loadBytesAVX2(from, 1).Mul(s).Add(o))
	}
	leaveAVX2()
}

func productAVX2(out, a, b []float32) {
	for i := range len(out) / lanesAVX2 {
		storeAVX2(first(out), i, loadAVX2(first(a), i).Mul(loadAVX2(first(b), i)))
	}
	leaveAVX2()
}

func reluAVX2(values []float32) { reluSlopeAVX2(values, values) }

func reluSlopeAVX2(errors, outputs []float32) {
	zero := splatAVX2(0)
	for i := 0; i < len(errors); i += blockVectors * lanesAVX2 {
		e, a := at(first(errors), i), at(first(outputs), i)
		storeAVX2(e, 0, loadAVX2(e, 0).Masked(loadAVX2(a, 0).Greater(zero)))
		storeAVX2(e, 1, loadAVX2(e, 1).Masked(loadAVX2(a, 1).Greater(zero)))
		storeAVX2(e, 2, loadAVX2(e, 2).Masked(loadAVX2(a, 2).Greater(zero)))
		storeAVX2(e, 3, loadAVX2(e, 3).Masked(loadAVX2(a, 3).Greater(zero)))
	}
	leaveAVX2()
}

func exponentialsAVX2(out, in []float32, scale, shift float32) {
	const (
		rounder = 3 << 22
		ln2High = 0.693359375
		ln2Low  = math.Ln2 - ln2High
	)
	for i := range len(in) / lanesAVX2 {
		x := loadAVX2(first(in), i).MulAdd(splatAVX2(scale), splatAVX2(shift))
		x = splatAVX2(expLimit).IfElse(x.Greater(splatAVX2(expLimit)), x)
		x = splatAVX2(-expLimit).IfElse(splatAVX2(-expLimit).Greater(x), x)
		rounded := x.MulAdd(splatAVX2(math.Log2E), splatAVX2(rounder))
		k := rounded.Sub(splatAVX2(rounder))
		r := k.MulAdd(splatAVX2(-ln2Low), k.MulAdd(splatAVX2(-ln2High), x))
		series := r.MulAdd(splatAVX2(1.0/720), splatAVX2(1.0/120)).MulAdd(r, splatAVX2(1.0/24)).MulAdd(r, splatAVX2(1.0/6))
		series = series.MulAdd(r, splatAVX2(0.5)).MulAdd(r, splatAVX2(1)).MulAdd(r, splatAVX2(1))

		storeAVX2(first(out), i, series.Mul(addBitsAVX2(splatAVX2(1), shiftToExponentAVX2(rounded))))
	}
	leaveAVX2()
}

func expAVX2(out, in []float32, shift float32) {
	exponentialsAVX2(out, in, 1, shift)
	if len(in)%lanesAVX2 != 0 {
		exponentialsAVX2(out[len(in)-lanesAVX2:], in[len(in)-lanesAVX2:], 1, shift)
	}
}

func logisticAVX2(values []float32, height, drop float32) {
	exponentialsAVX2(values, values, -height, 0)
	one, h, d := splatAVX2(1), splatAVX2(height), splatAVX2(drop)
	for i := range len(values) / lanesAVX2 {
		storeAVX2(first(values), i, h.Div(one.Add(loadAVX2(first(values), i))).Sub(d))
	}
	leaveAVX2()
}

func sigmoidAVX2(values []float32) { logisticAVX2(values, 1, 0) }

func tanhAVX2(values []float32) { logisticAVX2(values, 2, 1) }

func quadraticSlopeAVX2(errors, outputs []float32, lift float32) {
	one, l := splatAVX2(1), splatAVX2(lift)
	for i := range len(errors) / lanesAVX2 {
		a := loadAVX2(first(outputs), i)
		storeAVX2(first(errors), i, loadAVX2(first(errors), i).Mul(a.Add(l).Mul(one.Sub(a))))
	}
	leaveAVX2()
}

func sigmoidSlopeAVX2(errors, outputs []float32) { quadraticSlopeAVX2(errors, outputs, 0) }

func tanhSlopeAVX2(errors, outputs []float32) { quadraticSlopeAVX2(errors, outputs, 1) }

func findNonZeroAVX2(masks []uint64, values []float32) {
	const block = blockVectors * lanesAVX2
	p := first(values)
	for word := range masks {
		var mask uint64
		for bit := 0; bit < min(wordBits, len(values)-word*wordBits); bit += block {
			mask |= joinAVX2(placeAVX2(nonZeroAVX2(p, 0), 0), placeAVX2(nonZeroAVX2(p, 1), 1), placeAVX2(nonZeroAVX2(p, 2), 2), placeAVX2(nonZeroAVX2(p, 3), 3)) << (bit & 63)
			p = at(p, block)
		}
		masks[word] = mask
	}
	leaveAVX2()
}

func findNonZeroDownAVX2(masks []uint32, m Matrix) {
	zero := splatBitsAVX2(0)
	for i := range m.cols / lanesAVX2 {
		mask, p := zero, at(m.data, i*lanesAVX2+m.rows*m.stride)
		for range m.rows {
			p = at(p, -m.stride)
			mask = subtractBitsAVX2(addBitsAVX2(mask, mask), nonZeroAVX2(p, 0))
		}
		storeAVX2(first(masks), i, mask)
	}
	leaveAVX2()
}

func stitchAVX2(to, from *Terms, l *Lister, pieces []Piece) {
	index, value, masks, counts := first(from.Index), first(from.Value), first(l.masks), first(l.counts)
	toIndex, toValue, ends := first(to.Index), first(to.Value), first(to.Bounds[1:])

	rank := func(i uint32) int {
		word := int(i / wordBits)
		return intAt(counts, word) + bits.OnesCount64(*(*uint64)(unsafe.Add(masks, 8*word))&(1<<(i%wordBits)-1))
	}
	for r, count := 0, 0; r < len(pieces); r++ {
		k, end := rank(pieces[r].From), rank(pieces[r].To)
		i, v, toI, toV := at(index, k), at(value, k), at(toIndex, count), at(toValue, count)
		count += end - k
		*(*int32)(at(ends, r)) = int32(count)

		for more := true; more; more = k < end {
			storeAVX2(toI, 0, loadAVX2(i, 0))
			storeAVX2(toI, 1, loadAVX2(i, 1))
			storeAVX2(toV, 0, loadAVX2(v, 0))
			storeAVX2(toV, 1, loadAVX2(v, 1))
			k, i, v, toI, toV = k+2*lanesAVX2, at(i, 2*lanesAVX2), at(v, 2*lanesAVX2), at(toI, 2*lanesAVX2), at(toV, 2*lanesAVX2)
		}
	}
	leaveAVX2()
}

func copyMatrixAVX2(out, m Matrix) {
	for r := range m.rows {
		to, from := at(out.data, r*out.stride), at(m.data, r*m.stride)
		for i := range m.cols / lanesAVX2 {
			storeAVX2(to, i, loadAVX2(from, i))
		}
	}
	leaveAVX2()
}

func maxPoolAVX2(out []float32, winners []int32, in []float32, p *Pooling) {
	right, down, labels := p.Right, p.Down, first(p.Labels)
	rightLabel, downLabel := splatBitsAVX2(p.RightLabel), splatBitsAVX2(p.DownLabel)
	for i, corner := range p.Corners {
		window := at(first(in), int(corner))
		a, b := loadAVX2(window, 0), loadAVX2(at(window, right), 0)
		c, d := loadAVX2(at(window, down), 0), loadAVX2(at(window, down+right), 0)
		bWins, dWins := b.Greater(a), d.Greater(c)
		top, bottom := b.IfElse(bWins, a), d.IfElse(dWins, c)
		bottomWins := bottom.Greater(top)
		storeAVX2(first(out), i, bottom.IfElse(bottomWins, top))
		move := addBitsAVX2(downLabel, rightLabel.Masked(dWins)).IfElse(bottomWins, rightLabel.Masked(bWins))
		storeAVX2(first(winners), i, addBitsAVX2(loadAVX2(labels, i), move))
	}
	leaveAVX2()
}

func flushAVX2(v, tiny vecAVX2) vecAVX2 { return v.Add(tiny).Sub(tiny) }

func sgdAVX2(weights, gradient []float32, s *Step) {
	keep, rate := splatAVX2(s.Keep), splatAVX2(s.Rate).Mul(splatAVX2(s.Scale))
	w, g := first(weights), first(gradient)
	for i := range len(weights) / lanesAVX2 {
		storeAVX2(w, i, loadAVX2(w, i).Mul(keep).Sub(loadAVX2(g, i).Mul(rate)))
	}
	leaveAVX2()
}

func momentumAVX2(weights, gradient, velocity []float32, s *Step) {
	scale, decay, beta, tiny := splatAVX2(s.Scale), splatAVX2(s.Decay), splatAVX2(s.Beta1), splatAVX2(1e-20)
	rate, lookahead := splatAVX2(s.Rate), splatAVX2(s.Lookahead)
	for i := range len(weights) / lanesAVX2 {
		w := loadAVX2(first(weights), i)
		g := loadAVX2(first(gradient), i).MulAdd(scale, w.Mul(decay))
		v := flushAVX2(loadAVX2(first(velocity), i).MulAdd(beta, g), tiny)
		storeAVX2(first(weights), i, w.Sub(v.MulAdd(rate, g.Mul(lookahead))))
		storeAVX2(first(velocity), i, v)
	}
	leaveAVX2()
}

func adamAVX2(weights, gradient, mean, square []float32, s *Step) {
	scale, keep, rate, epsilon := splatAVX2(s.Scale), splatAVX2(s.Keep), splatAVX2(s.Rate), splatAVX2(s.Epsilon)
	beta1, beta2, tiny, floor := splatAVX2(s.Beta1), splatAVX2(s.Beta2), splatAVX2(1e-20), splatAVX2(1e-30)
	for i := range len(weights) / lanesAVX2 {
		g := loadAVX2(first(gradient), i).Mul(scale)
		m := flushAVX2(loadAVX2(first(mean), i).MulAdd(beta1, g), tiny)
		v := loadAVX2(first(square), i).MulAdd(beta2, g.MulAdd(g, floor))
		storeAVX2(first(weights), i, loadAVX2(first(weights), i).Mul(keep).Sub(m.Mul(rate).Div(v.Sqrt().Add(epsilon))))
		storeAVX2(first(mean), i, m)
		storeAVX2(first(square), i, v)
	}
	leaveAVX2()
}

var lanePathAVX2 = path{
	name:  pathNameAVX2,
	lanes: lanesAVX2,

	multiply: [...]tileKernel{
		multiplyTileAVX2[[1]byte], multiplyTileAVX2[[2]byte], multiplyTileAVX2[[3]byte], multiplyTileAVX2[[4]byte],
		multiplyTileAVX2[[5]byte], multiplyTileAVX2[[6]byte], multiplyTileAVX2[[7]byte], multiplyTileAVX2[[8]byte],
	},
	scatter: [...]tileKernel{
		scatterTileAVX2[[1]byte], scatterTileAVX2[[2]byte], scatterTileAVX2[[3]byte], scatterTileAVX2[[4]byte],
		scatterTileAVX2[[5]byte], scatterTileAVX2[[6]byte], scatterTileAVX2[[7]byte], scatterTileAVX2[[8]byte],
	},

	dots: dotsAVX2,

	findNonZero: findNonZeroAVX2, findNonZeroDown: findNonZeroDownAVX2, stitch: stitchAVX2, copyMatrix: copyMatrixAVX2, maxPool: maxPoolAVX2,

	fromBytes: fromBytesAVX2, exp: expAVX2, product: productAVX2,
	relu: reluAVX2, sigmoid: sigmoidAVX2, tanh: tanhAVX2,
	reluSlope: reluSlopeAVX2, sigmoidSlope: sigmoidSlopeAVX2, tanhSlope: tanhSlopeAVX2,

	sgd: sgdAVX2, momentum: momentumAVX2, adam: adamAVX2,
}

type tileAVX2 interface {
	[1]byte | [2]byte | [3]byte | [4]byte | [5]byte | [6]byte | [7]byte | [8]byte
}

func loadInAVX2(n, i int, p unsafe.Pointer) (v vecAVX2) {
	if i < n {
		v = loadAVX2(p, i)
	}
	return v
}

func storeInAVX2(n, i int, p unsafe.Pointer, v vecAVX2) {
	if i < n {
		storeAVX2(p, i, v)
	}
}

func addOneAVX2(n, i int, total vecAVX2, p unsafe.Pointer, x vecAVX2) vecAVX2 {
	if i < n {
		return nowAVX2(loadAVX2(p, i).MulAdd(x, total))
	}
	return total
}

func addTwoAVX2(n, i int, total vecAVX2, p unsafe.Pointer, x vecAVX2, q unsafe.Pointer, y vecAVX2) vecAVX2 {
	if i < n {
		return nowAVX2(total.Add(loadAVX2(p, i).MulAdd(x, loadAVX2(q, i).Mul(y))))
	}
	return total
}

func splatAtAVX2(p unsafe.Pointer, i int) vecAVX2 { return splatAVX2(floatAt(p, i)) }

func addIntoAVX2(n, i int, p unsafe.Pointer, x, y vecAVX2) {
	if i < n {
		storeAVX2(p, i, x.MulAdd(y, loadAVX2(p, i)))
	}
}

func multiplyTileAVX2[T tileAVX2](out Matrix, a Sparse, b, start Matrix, _ float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	for r := range a.Rows {
		row := &a.Rows[r]
		k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To))
		shift := int(row.Shift)

		odd := (end - k) & 1
		p, x := rowOf(b.data, (intAt(index, k)+shift)&-odd, b.stride), splatBitsAVX2(int32(intAt(value, k)&-odd))
		q := rowOf(start.data, r, start.stride)
		t0, t1 := addOneAVX2(n, 0, loadInAVX2(n, 0, q), p, x), addOneAVX2(n, 1, loadInAVX2(n, 1, q), p, x)
		t2, t3 := addOneAVX2(n, 2, loadInAVX2(n, 2, q), p, x), addOneAVX2(n, 3, loadInAVX2(n, 3, q), p, x)
		t4, t5 := addOneAVX2(n, 4, loadInAVX2(n, 4, q), p, x), addOneAVX2(n, 5, loadInAVX2(n, 5, q), p, x)
		t6, t7 := addOneAVX2(n, 6, loadInAVX2(n, 6, q), p, x), addOneAVX2(n, 7, loadInAVX2(n, 7, q), p, x)
		i, v, stop := at(index, k+odd), at(value, k+odd), at(index, end)

		toP, toQ := (intAt(i, 0)+shift)*b.stride, (intAt(i, 1)+shift)*b.stride
		for ; i != stop; i, v = at(i, 2), at(v, 2) {
			p, q := unsafe.Add(b.data, -toP), unsafe.Add(b.data, -toQ)
			x, y := splatAtAVX2(v, 0), splatAtAVX2(v, 1)
			t0, t1 = addTwoAVX2(n, 0, t0, p, x, q, y), addTwoAVX2(n, 1, t1, p, x, q, y)
			t2, t3 = addTwoAVX2(n, 2, t2, p, x, q, y), addTwoAVX2(n, 3, t3, p, x, q, y)
			t4, t5 = addTwoAVX2(n, 4, t4, p, x, q, y), addTwoAVX2(n, 5, t5, p, x, q, y)
			t6, t7 = addTwoAVX2(n, 6, t6, p, x, q, y), addTwoAVX2(n, 7, t7, p, x, q, y)
			toP, toQ = (intAt(i, 2)+shift)*b.stride, (intAt(i, 3)+shift)*b.stride
		}
		p = rowOf(out.data, r, out.stride)
		storeInAVX2(n, 0, p, t0)
		storeInAVX2(n, 1, p, t1)
		storeInAVX2(n, 2, p, t2)
		storeInAVX2(n, 3, p, t3)
		storeInAVX2(n, 4, p, t4)
		storeInAVX2(n, 5, p, t5)
		storeInAVX2(n, 6, p, t6)
		storeInAVX2(n, 7, p, t7)
	}
	leaveAVX2()
}

func scatterTileAVX2[T tileAVX2](out Matrix, a Sparse, _, c Matrix, scale float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	s := splatAVX2(scale)
	for r := range a.Rows {
		row := &a.Rows[r]
		p, base := rowOf(c.data, r, c.stride), rowOf(out.data, int(row.Shift), out.stride)
		t0, t1, t2, t3 := loadInAVX2(n, 0, p).Mul(s), loadInAVX2(n, 1, p).Mul(s), loadInAVX2(n, 2, p).Mul(s), loadInAVX2(n, 3, p).Mul(s)
		t4, t5, t6, t7 := loadInAVX2(n, 4, p).Mul(s), loadInAVX2(n, 5, p).Mul(s), loadInAVX2(n, 6, p).Mul(s), loadInAVX2(n, 7, p).Mul(s)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			p, x := rowOf(base, intAt(index, k), out.stride), splatAtAVX2(value, k)
			addIntoAVX2(n, 0, p, x, t0)
			addIntoAVX2(n, 1, p, x, t1)
			addIntoAVX2(n, 2, p, x, t2)
			addIntoAVX2(n, 3, p, x, t3)
			addIntoAVX2(n, 4, p, x, t4)
			addIntoAVX2(n, 5, p, x, t5)
			addIntoAVX2(n, 6, p, x, t6)
			addIntoAVX2(n, 7, p, x, t7)
		}
	}
	leaveAVX2()
}

func dotsAVX2(out Matrix, a Sparse, c, b Matrix) {
	index, bounds, stride := first(a.Index), first(a.Bounds), b.stride*floatBytes
	for r := range a.Rows {
		sums, stop := at(out.data, r*out.stride), at(c.data, r*c.stride+b.cols)
		for k, last := intAt(bounds, int(a.Rows[r].From)), intAt(bounds, int(a.Rows[r].To))-1; k <= last; k += 4 {
			i0, i1, i2, i3 := intAt(index, k), intAt(index, lesser(k+1, last)), intAt(index, lesser(k+2, last)), intAt(index, lesser(k+3, last))
			p0, p1, p2, p3 := unsafe.Add(b.data, i0*stride), unsafe.Add(b.data, i1*stride), unsafe.Add(b.data, i2*stride), unsafe.Add(b.data, i3*stride)
			var t0, t1, t2, t3 vecAVX2
			for q := at(c.data, r*c.stride); q != stop; q = at(q, lanesAVX2) {
				x := loadAVX2(q, 0)
				t0, t1, t2, t3 = addOneAVX2(1, 0, t0, p0, x), addOneAVX2(1, 0, t1, p1, x), addOneAVX2(1, 0, t2, p2, x), addOneAVX2(1, 0, t3, p3, x)
				p0, p1, p2, p3 = at(p0, lanesAVX2), at(p1, lanesAVX2), at(p2, lanesAVX2), at(p3, lanesAVX2)
			}
			storeSumAVX2(at(sums, i0), t0)
			storeSumAVX2(at(sums, i1), t1)
			storeSumAVX2(at(sums, i2), t2)
			storeSumAVX2(at(sums, i3), t3)
		}
	}
	leaveAVX2()
}
