// Code generated from lanes_*.go by go generate. DO NOT EDIT.

//go:build go1.27 && goexperiment.simd

package kernel

import (
	"math"
	"unsafe"
)

func fromBytesAVX2(out []float32, in []byte, scale, offset float32) {
	s, o := splatAVX2(scale), splatAVX2(offset)
	for i := 0; i < len(in)/lanesAVX2; i += blockVectors {
		to, from := first(out), first(in)
		storeAVX2(to, i, loadBytesAVX2(from, i).Mul(s).Add(o))
		storeAVX2(to, i+1, loadBytesAVX2(from, i+1).Mul(s).Add(o))
		storeAVX2(to, i+2, loadBytesAVX2(from, i+2).Mul(s).Add(o))
		storeAVX2(to, i+3, loadBytesAVX2(from, i+3).Mul(s).Add(o))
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

func compressAVX2(t *Terms, count int, values []float32, labels, marks []int32) int {
	index, value := first(t.Index), first(t.Value)
	for i := 0; i < len(values)/lanesAVX2; i += blockVectors {
		from, label, mark := at(first(values), i*lanesAVX2), at(first(labels), i*lanesAVX2), at(first(marks), i)
		keep := func(j int) {
			v := loadAVX2(from, j)
			set := nonZeroLanesAVX2(v)
			storeAVX2(at(value, count), 0, squeezeAVX2(v, set))
			storeAVX2(at(index, count), 0, squeezeAVX2(loadAVX2(label, j), set))
			count += countLanesAVX2(set)
			*(*int32)(at(mark, j)) = int32(count)
		}
		keep(0)
		keep(1)
		keep(2)
		keep(3)
	}
	leaveAVX2()
	return count
}

func stitchAVX2(to *Terms, from Sparse) {
	index, value, bounds := first(from.Index), first(from.Value), first(from.Bounds)
	toIndex, toValue, ends := first(to.Index), first(to.Value), first(to.Bounds[1:])
	count := 0
	for r := range from.Rows {
		row := &from.Rows[r]
		k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To))
		place := count
		count += end - k
		*(*int32)(at(ends, r)) = int32(count)

		for more := true; more; more = k < end {
			storeAVX2(at(toIndex, place), 0, loadAVX2(at(index, k), 0))
			storeAVX2(at(toIndex, place), 1, loadAVX2(at(index, k), 1))
			storeAVX2(at(toValue, place), 0, loadAVX2(at(value, k), 0))
			storeAVX2(at(toValue, place), 1, loadAVX2(at(value, k), 1))
			k, place = k+2*lanesAVX2, place+2*lanesAVX2
		}
	}
	leaveAVX2()
}

func copyRunsAVX2(to, from []float32, starts []int32, length int) {
	for r, start := range starts {
		for i, more := 0, true; more; more = i < length {
			p, q := at(first(to), r*length+i), at(first(from), int(start)+i)
			storeAVX2(p, 0, loadAVX2(q, 0))
			storeAVX2(p, 1, loadAVX2(q, 1))
			i += 2 * lanesAVX2
		}
	}
	leaveAVX2()
}

func maxPoolAVX2(out []float32, winners []int32, in []float32, p *Pooling) {
	right, down, labels := p.Right, p.Down, first(p.Labels)
	rightLabel, downLabel := splatBitsAVX2(p.RightLabel), splatBitsAVX2(p.DownLabel)
	bothLabel := addBitsAVX2(rightLabel, downLabel)
	for i, corner := range p.Corners {
		window := at(first(in), int(corner))
		a, b := loadAVX2(window, 0), loadAVX2(at(window, right), 0)
		c, d := loadAVX2(at(window, down), 0), loadAVX2(at(window, down+right), 0)
		bWins, dWins := b.Greater(a), d.Greater(c)
		top, bottom := b.IfElse(bWins, a), d.IfElse(dWins, c)
		bottomWins := bottom.Greater(top)
		storeAVX2(first(out), i, bottom.IfElse(bottomWins, top))
		move := bothLabel.IfElse(dWins, downLabel).IfElse(bottomWins, rightLabel.Masked(bWins))
		storeAVX2(first(winners), i, addBitsAVX2(loadAVX2(labels, i), move))
	}
	leaveAVX2()
}

func flushAVX2(v, tiny vecAVX2) vecAVX2 { return v.Add(tiny).Sub(tiny) }

func sgdAVX2(weights, gradient []float32, s *Step) {
	keep, rate := splatAVX2(1-s.Rate*s.Decay), splatAVX2(-s.Rate*s.Scale)
	for i := 0; i < len(weights); i += blockVectors * lanesAVX2 {
		w, g := at(first(weights), i), at(first(gradient), i)
		move := func(j int) { storeAVX2(w, j, loadAVX2(g, j).MulAdd(rate, loadAVX2(w, j).Mul(keep))) }
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leaveAVX2()
}

func momentumAVX2(weights, gradient, velocity []float32, s *Step) {
	scale, decay, beta, tiny := splatAVX2(s.Scale), splatAVX2(s.Decay), splatAVX2(s.Beta1), splatAVX2(1e-20)
	rate, lookahead := splatAVX2(-s.Rate), splatAVX2(-s.Lookahead)
	for i := 0; i < len(weights); i += blockVectors * lanesAVX2 {
		w, gs, vs := at(first(weights), i), at(first(gradient), i), at(first(velocity), i)
		move := func(j int) {
			g := loadAVX2(gs, j).MulAdd(scale, loadAVX2(w, j).Mul(decay))
			v := flushAVX2(loadAVX2(vs, j).MulAdd(beta, g), tiny)
			storeAVX2(w, j, v.MulAdd(rate, g.MulAdd(lookahead, loadAVX2(w, j))))
			storeAVX2(vs, j, v)
		}
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leaveAVX2()
}

func adamAVX2(weights, gradient, mean, square []float32, s *Step) {
	scale, keep, rate, epsilon := splatAVX2(s.Scale), splatAVX2(s.Keep), splatAVX2(-s.Rate), splatAVX2(s.Epsilon)
	beta1, beta2, tiny, floor := splatAVX2(s.Beta1), splatAVX2(s.Beta2), splatAVX2(1e-20), splatAVX2(1e-30)
	for i := 0; i < len(weights); i += blockVectors * lanesAVX2 {
		w, gs, ms, vs := at(first(weights), i), at(first(gradient), i), at(first(mean), i), at(first(square), i)
		move := func(j int) {
			g := loadAVX2(gs, j).Mul(scale)
			m := flushAVX2(loadAVX2(ms, j).MulAdd(beta1, g), tiny)
			v := loadAVX2(vs, j).MulAdd(beta2, g.MulAdd(g, floor))
			storeAVX2(w, j, m.Div(v.Sqrt().Add(epsilon)).MulAdd(rate, loadAVX2(w, j).Mul(keep)))
			storeAVX2(ms, j, m)
			storeAVX2(vs, j, v)
		}
		move(0)
		move(1)
		move(2)
		move(3)
	}
	leaveAVX2()
}

var lanePathAVX2 = path{
	name:  pathNameAVX2,
	lanes: lanesAVX2,

	multiply: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		multiplyTileAVX2[[1]byte], multiplyTileAVX2[[2]byte], multiplyTileAVX2[[3]byte], multiplyTileAVX2[[4]byte],
		multiplyTileAVX2[[5]byte], multiplyTileAVX2[[6]byte], multiplyTileAVX2[[7]byte], multiplyTileAVX2[[8]byte],
	},
	dot: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		dotTileAVX2[[1]byte], dotTileAVX2[[2]byte], dotTileAVX2[[3]byte], dotTileAVX2[[4]byte],
		dotTileAVX2[[5]byte], dotTileAVX2[[6]byte], dotTileAVX2[[7]byte], dotTileAVX2[[8]byte],
	},
	scatter: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		scatterTileAVX2[[1]byte], scatterTileAVX2[[2]byte], scatterTileAVX2[[3]byte], scatterTileAVX2[[4]byte],
		scatterTileAVX2[[5]byte], scatterTileAVX2[[6]byte], scatterTileAVX2[[7]byte], scatterTileAVX2[[8]byte],
	},

	compress: compressAVX2, stitch: stitchAVX2, copyRuns: copyRunsAVX2, maxPool: maxPoolAVX2,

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
		return loadAVX2(p, i).MulAdd(x, total)
	}
	return total
}

func addTwoAVX2(n, i int, total vecAVX2, p unsafe.Pointer, x vecAVX2, q unsafe.Pointer, y vecAVX2) vecAVX2 {
	if i < n {
		return total.Add(loadAVX2(p, i).MulAdd(x, loadAVX2(q, i).Mul(y)))
	}
	return total
}

func addIntoAVX2(n, i int, p unsafe.Pointer, x, y vecAVX2) {
	if i < n {
		storeAVX2(p, i, x.MulAdd(y, loadAVX2(p, i)))
	}
}

func multiplyTileAVX2[T tileAVX2](out Matrix, a Sparse, b, start Matrix, _ float32) {
	var width T
	n := len(width)
	index, value, bounds := first(a.Index), first(a.Value), first(a.Bounds)
	stride := b.stride * floatBytes
	for r := range a.Rows {
		row := &a.Rows[r]
		k, end, shift := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)), int(row.Shift)*stride
		p := at(start.data, r*start.stride)
		t0, t1, t2, t3 := loadInAVX2(n, 0, p), loadInAVX2(n, 1, p), loadInAVX2(n, 2, p), loadInAVX2(n, 3, p)
		t4, t5, t6, t7 := loadInAVX2(n, 4, p), loadInAVX2(n, 5, p), loadInAVX2(n, 6, p), loadInAVX2(n, 7, p)
		for ; k+4 <= end; k += 4 {
			i, v := at(index, k), at(value, k)
			p, x := unsafe.Add(b.data, intAt(i, 0)*stride+shift), splatAVX2(floatAt(v, 0))
			q, y := unsafe.Add(b.data, intAt(i, 1)*stride+shift), splatAVX2(floatAt(v, 1))
			t0, t1 = addTwoAVX2(n, 0, t0, p, x, q, y), addTwoAVX2(n, 1, t1, p, x, q, y)
			t2, t3 = addTwoAVX2(n, 2, t2, p, x, q, y), addTwoAVX2(n, 3, t3, p, x, q, y)
			t4, t5 = addTwoAVX2(n, 4, t4, p, x, q, y), addTwoAVX2(n, 5, t5, p, x, q, y)
			t6, t7 = addTwoAVX2(n, 6, t6, p, x, q, y), addTwoAVX2(n, 7, t7, p, x, q, y)
			p, x = unsafe.Add(b.data, intAt(i, 2)*stride+shift), splatAVX2(floatAt(v, 2))
			q, y = unsafe.Add(b.data, intAt(i, 3)*stride+shift), splatAVX2(floatAt(v, 3))
			t0, t1 = addTwoAVX2(n, 0, t0, p, x, q, y), addTwoAVX2(n, 1, t1, p, x, q, y)
			t2, t3 = addTwoAVX2(n, 2, t2, p, x, q, y), addTwoAVX2(n, 3, t3, p, x, q, y)
			t4, t5 = addTwoAVX2(n, 4, t4, p, x, q, y), addTwoAVX2(n, 5, t5, p, x, q, y)
			t6, t7 = addTwoAVX2(n, 6, t6, p, x, q, y), addTwoAVX2(n, 7, t7, p, x, q, y)
		}
		for ; k < end; k++ {
			p, x := unsafe.Add(b.data, intAt(index, k)*stride+shift), splatAVX2(floatAt(value, k))
			t0, t1, t2, t3 = addOneAVX2(n, 0, t0, p, x), addOneAVX2(n, 1, t1, p, x), addOneAVX2(n, 2, t2, p, x), addOneAVX2(n, 3, t3, p, x)
			t4, t5, t6, t7 = addOneAVX2(n, 4, t4, p, x), addOneAVX2(n, 5, t5, p, x), addOneAVX2(n, 6, t6, p, x), addOneAVX2(n, 7, t7, p, x)
		}
		p = at(out.data, r*out.stride)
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

func dotTileAVX2[T tileAVX2](out Matrix, a Sparse, b, c Matrix, _ float32) {
	var width T
	n := len(width)
	index, bounds := first(a.Index), first(a.Bounds)
	for r := range a.Rows {
		row := &a.Rows[r]
		p, sums := at(c.data, r*c.stride), at(out.data, r*out.stride)
		t0, t1, t2, t3 := loadInAVX2(n, 0, p), loadInAVX2(n, 1, p), loadInAVX2(n, 2, p), loadInAVX2(n, 3, p)
		t4, t5, t6, t7 := loadInAVX2(n, 4, p), loadInAVX2(n, 5, p), loadInAVX2(n, 6, p), loadInAVX2(n, 7, p)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			i := intAt(index, k) + int(row.Shift)
			p := at(b.data, i*b.stride)
			dot := addOneAVX2(n, 3, addOneAVX2(n, 2, addOneAVX2(n, 1, loadAVX2(p, 0).Mul(t0), p, t1), p, t2), p, t3)
			if n > 4 {
				dot = dot.Add(addOneAVX2(n, 7, addOneAVX2(n, 6, addOneAVX2(n, 5, loadAVX2(p, 4).Mul(t4), p, t5), p, t6), p, t7))
			}
			*(*float32)(at(sums, i)) += sumAVX2(dot)
		}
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
		p, shift := at(c.data, r*c.stride), int(row.Shift)
		t0, t1, t2, t3 := loadInAVX2(n, 0, p), loadInAVX2(n, 1, p), loadInAVX2(n, 2, p), loadInAVX2(n, 3, p)
		t4, t5, t6, t7 := loadInAVX2(n, 4, p), loadInAVX2(n, 5, p), loadInAVX2(n, 6, p), loadInAVX2(n, 7, p)
		for k, end := intAt(bounds, int(row.From)), intAt(bounds, int(row.To)); k < end; k++ {
			p, x := at(out.data, (intAt(index, k)+shift)*out.stride), splatAVX2(floatAt(value, k)).Mul(s)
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
