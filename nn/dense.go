package nn

import (
	"errors"
	"strconv"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Dense is a layer in which every unit sees every input: z = x·W + b.
type Dense struct{ Units int }

func parseDense(word string) (Layer, bool) {
	units, err := strconv.ParseUint(word, 10, 31)
	return Dense{int(units)}, err == nil
}

func (d Dense) String() string { return strconv.Itoa(d.Units) }

func (d Dense) plan(in Shape) (LayerPlan, error) {
	if d.Units < 1 || d.Units > MaxParameters {
		return LayerPlan{}, errors.New("needs at least 1 unit, and at most 20 million parameters")
	}
	return LayerPlan{
		Out:        Shape{1, 1, d.Units},
		Parameters: (in.Size() + 1) * d.Units,
		Multiplies: in.Size() * d.Units,
		perSample:  2*in.widest() + 4*gradientRows,
		perThread:  gradientRows*widestRow(d.Units) + 8*in.widest(),
	}, nil
}

func (d Dense) build(b *builder, plan LayerPlan, _ []Layer) int {
	if b.last.needsErrors {
		b.addDropout()
	}
	in, out := b.last, newSignal(plan.Out)
	layer := &dense{params: b.newParameters("dense", in.size(), in.Size(), d.Units), in: in, out: out}
	if in == b.network.input && b.config.InputOffset != 0 && !b.config.open {
		b.add(newOffsetDense(layer, b.takeInputOffset()), out)
	} else {
		b.add(layer, out)
	}
	b.addActivation()
	return 0
}

// gradientRows is how many rows of the gradient exist at a time. They go
// to the optimizer while they are still in the cache.
const gradientRows = 64

// smallBatch is the size up to which plain SGD adds each sample's gradient
// straight to the weights, and so never visits the rows of inputs that were zero.
const smallBatch = 32

// fewSamples is the size of batch up to which most rows of a gradient are zero.
const fewSamples = 8

type dense struct {
	params  parameters
	in, out *signal
	offset  float32 // added to every input, but not stored in it; see offsetDense

	x       kernel.Sparse // batch × in: the inputs that are not zero
	columns []int32       // 0, 1, 2, ...
	everyX  kernel.Sparse // batch × in, all ones
	batch   kernel.Sparse // row n sums the first n samples
	scratch []denseScratch
}

type denseScratch struct {
	lister       *kernel.Lister
	xT           kernel.Sparse // gradientRows × batch
	x            kernel.Sparse // fewSamples × gradientRows
	gradient     kernel.Matrix // gradientRows × out
	biasGradient kernel.Matrix // 1 × out
	zero, start  []float32     // out
}

func (d *dense) parameters() *parameters { return &d.params }

func (d *dense) allocate(r room) {
	d.out.allocate(r)
	in, out := d.in.size(), d.out.size()
	d.x = kernel.NewSparse(r.batch, in)
	d.columns = table(max(d.in.values.Stride(), r.batch), identity)
	d.scratch = perThread(r, func() denseScratch { return denseScratch{lister: kernel.NewLister(in)} })
	if !r.training {
		return
	}
	d.everyX, d.batch = kernel.Ones(r.batch, in), kernel.Prefixes(r.batch)
	for i := range d.scratch {
		s := &d.scratch[i]
		s.gradient, s.biasGradient = kernel.NewSpreadMatrix(gradientRows, out), kernel.NewMatrix(1, out)
		s.xT, s.x = kernel.NewSparse(gradientRows, r.batch), kernel.NewSparse(fewSamples, gradientRows)
		s.zero, s.start = kernel.Floats(out), kernel.Floats(out)
	}
}

// forward computes z = x·W + b.
func (d *dense) forward(s span) {
	width := kernel.Blocks(d.in.size())
	for i := s.from; i < s.to; i++ {
		d.scratch[s.thread].lister.SetRow(d.x, i, d.in.values.Row(i)[:width], d.columns)
	}
	kernel.Multiply(s.of(d.out.values), d.x.Slice(s.from, s.to), d.params.weights, kernel.Repeat(d.params.biases))
}

// backward computes ∂x = ∂z·Wᵀ.
func (d *dense) backward(s span) {
	wanted := d.everyX
	if d.in.zeroIsFlat && s.lesson.rule == Gradient && !s.lesson.everyError {
		wanted = d.x
	}
	clear(s.of(d.in.errors).Flat())
	kernel.Dots(s.of(d.in.errors), wanted.Slice(s.from, s.to), s.of(d.out.errors), d.params.weights)
}

func (d *dense) collect(span) {}

func (d *dense) findings(pieces [][]byte, s span) [][]byte {
	return append(pieces, kernel.Bytes(s.of(d.in.values).Flat()), kernel.Bytes(s.of(d.out.errors).Flat()))
}

// learn computes ∂W = xᵀ·∂z and ∂b = Σ∂z, and hands them to the optimizer.
func (d *dense) learn(u *update, p part) {
	scratch, errors := &d.scratch[p.index], d.out.errors
	inPlace := d.learnsInPlace(u)
	batch := d.batch.Slice(u.count, u.count+1)
	if d.params.biased && p.index == 0 || d.offset != 0 && !inPlace {
		kernel.Multiply(scratch.biasGradient, batch, errors, kernel.Repeat(scratch.zero))
		if p.index == 0 {
			u.moveBiases(&d.params, scratch.biasGradient.Flat())
		}
	}
	if inPlace {
		if p.index == 0 {
			kernel.AddOuter(d.params.weights, d.x.Slice(0, u.count), errors, -u.weights.Rate*u.weights.Scale)
		}
		return
	}
	if d.offset != 0 {
		for j, g := range scratch.biasGradient.Flat()[:len(scratch.start)] {
			scratch.start[j] = d.offset * g
		}
	}
	from, to := p.share(d.in.size(), gradientRows)
	for row := from; row < to; row += gradientRows {
		gradient := scratch.gradient.Slice(0, min(gradientRows, to-row))
		if u.count <= fewSamples && d.offset == 0 {
			d.gradientBySample(gradient, row, u.count, scratch)
		} else {
			d.gradientByInput(gradient, row, u.count, scratch)
		}
		u.moveWeights(&d.params, row, gradient)
	}
}

// gradientByInput computes some rows of xᵀ·∂z, each in one go.
func (d *dense) gradientByInput(gradient kernel.Matrix, row, count int, scratch *denseScratch) {
	x := d.in.values.Slice(0, count).Columns(row, row+kernel.Vectors(gradient.Rows()))
	scratch.xT.Truncate(0)
	scratch.lister.AddColumns(scratch.xT, x, &kernel.Labels{Table: d.columns, Down: 1})
	kernel.Multiply(gradient, scratch.xT.Slice(0, gradient.Rows()), d.out.errors, kernel.Repeat(scratch.start))
}

// gradientBySample computes the same, and is quicker when most of those rows are zero.
func (d *dense) gradientBySample(gradient kernel.Matrix, row, count int, scratch *denseScratch) {
	for i := range count {
		scratch.lister.SetRow(scratch.x, i, d.in.values.Row(i)[row:][:kernel.Blocks(gradient.Rows())], d.columns)
	}
	clear(gradient.Flat())
	kernel.AddOuter(gradient, scratch.x.Slice(0, count), d.out.errors, 1)
}

func (d *dense) learnsInPlace(u *update) bool { return u.plain && u.count <= smallBatch }

func (d *dense) refresh(*update) {}
