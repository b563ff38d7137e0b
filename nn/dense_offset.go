package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// offsetDense is a first layer whose inputs are x = s + c: mostly blank pixels
// s, and a constant c that would leave none of them zero. It stays sparse:
//
//	x·W = s·W + c·(the sum of W's rows)
//
// A step of SGD likewise moves every row of W by the same c·∂z. That is kept
// apart as a pending row, so the true weights are W + pending.
type offsetDense struct {
	*dense
	extra       kernel.Matrix // 2 × out: pending, and the sum of the true rows
	read, write kernel.Sparse // batch × 2: how much each sample takes from them, and gives to them
	ink         kernel.Matrix // batch × 1: Σs
	ones, zero  []float32
	allRows     kernel.Sparse // 1 × in, all ones
}

const pendingRow, sumRow = 0, 1

func newOffsetDense(d *dense, offset float32) *offsetDense {
	d.offset = offset
	ones := kernel.Floats(kernel.Vectors(1))
	ones[0] = 1
	return &offsetDense{
		dense: d, extra: kernel.NewMatrix(2, d.out.size()),
		ones: ones, zero: kernel.Floats(d.out.size()), allRows: kernel.Ones(1, d.in.size()),
	}
}

func (d *offsetDense) allocate(r room) {
	d.dense.allocate(r)
	d.ink = kernel.NewMatrix(r.batch, 1)
	d.read, d.write = kernel.NewSparse(r.batch, 2), kernel.NewSparse(r.batch, 2)
	for _, s := range []kernel.Sparse{d.read, d.write} {
		s.Truncate(2)
		for i := range r.batch {
			index, _ := s.Row(i)
			index[0], index[1] = pendingRow, sumRow
		}
	}
}

func (d *offsetDense) forward(s span) {
	d.dense.forward(s)
	kernel.Multiply(s.of(d.ink), d.x.Slice(s.from, s.to), kernel.Repeat(d.ones), kernel.Repeat(d.zero))
	for i := s.from; i < s.to; i++ {
		ink := d.ink.Row(i)[0]
		_, read := d.read.Row(i)
		_, write := d.write.Row(i)
		read[pendingRow], read[sumRow] = ink, d.offset
		write[pendingRow], write[sumRow] = d.offset, ink+float32(d.offset*float32(d.in.size()))
	}
	kernel.Multiply(s.of(d.out.values), d.read.Slice(s.from, s.to), d.extra, s.of(d.out.values))
}

// refresh catches up with a step. After any other change to the weights, u is nil.
func (d *offsetDense) refresh(u *update) {
	if u != nil && d.learnsInPlace(u) {
		kernel.AddOuter(d.extra, d.write.Slice(0, u.count), d.out.errors, -u.weights.Rate*u.weights.Scale)
		return
	}
	if u == nil {
		pending := d.extra.Slice(pendingRow, pendingRow+1)
		kernel.AddOuter(d.params.weights, d.allRows, pending, 1)
		clear(pending.Flat())
	}
	kernel.Multiply(d.extra.Slice(sumRow, sumRow+1), d.allRows, d.params.weights, kernel.Repeat(d.zero))
}

// addPending turns a copy of W, without padding, into the true weights.
func (d *offsetDense) addPending(weights []float32) {
	pending := d.extra.Row(pendingRow)[:d.params.units()]
	for i := range weights {
		weights[i] += pending[i%len(pending)]
	}
}
