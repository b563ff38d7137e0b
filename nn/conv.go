package nn

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Conv is a convolution layer: each filter is a Size×Size dense unit that is
// applied to every patch of the input. There is no padding, and the stride is 1.
type Conv struct{ Size, Filters int }

const maxFilters = 1024

func parseConv(word string) (Layer, bool) {
	numbers, isConv := strings.CutPrefix(word, "conv")
	sizeText, filtersText, _ := strings.Cut(numbers, "x")
	size, sizeErr := strconv.ParseUint(sizeText, 10, 31)
	filters, filtersErr := strconv.ParseUint(filtersText, 10, 31)
	return Conv{int(size), int(filters)}, isConv && sizeErr == nil && filtersErr == nil
}

func (c Conv) String() string { return fmt.Sprintf("conv%dx%d", c.Size, c.Filters) }

func (c Conv) plan(in Shape) (LayerPlan, error) {
	switch {
	case c.Size < 1 || c.Filters < 1 || c.Filters > maxFilters:
		return LayerPlan{}, fmt.Errorf("needs a size of at least 1, and 1 to %d filters", maxFilters)
	case c.Size > min(in.Height, in.Width):
		return LayerPlan{}, fmt.Errorf("has %d×%d filters, but its input is only %d×%d", c.Size, c.Size, in.Height, in.Width)
	}
	out := Shape{in.Height - c.Size + 1, in.Width - c.Size + 1, c.Filters}
	patch := c.Size * c.Size * in.Channels
	weights := c.Size * c.Size * widestRow(in.Channels) * widestRow(c.Filters)
	return LayerPlan{
		Out:        out,
		Parameters: (patch + 1) * c.Filters,
		Multiplies: patch * out.Size(),
		perSample:  weights/groupSize + out.widest(),
		perThread:  (groupSize+2)*c.Size*in.widest() + (2*groupSize+2*c.Size+8)*out.widest() + 6*weights,
	}, nil
}

func (c Conv) build(b *builder, plan LayerPlan, following []Layer) (taken int) {
	layer := &conv{size: c.Size, in: b.last, z: newSignal(plan.Out)}
	layer.params = b.newParameters("conv", c.Size*c.Size*b.last.pitch, c.Size, c.Size, plan.In.Channels, c.Filters)
	layer.out = newSignal(plan.Out)
	// The largest activation comes from the largest z, so pooling can go first,
	// and leaves a quarter of the values to store, activate and send errors to.
	if len(following) > 0 && following[0] == (Pool{}) && b.activation().increasing {
		layer.pooled, layer.out, taken = true, newSignal(pooledShape(plan.Out)), 1
	}
	b.add(layer, layer.out)
	b.addActivation()
	return taken
}

// groupSize is how many samples have their gradients summed by one thread.
// Groups are then summed in order, so the number of threads changes nothing.
const groupSize = 8

type conv struct {
	params  parameters // weights: (y, x, channel) × filter
	size    int
	pooled  bool
	in, out *signal
	z       *signal // the shape before pooling; it holds no batch

	// Each output has a label: the patch that it came from, above its filter in the low bits.
	filterBits uint
	labels     []int32   // per output; when pooled, of its window's corner
	winners    [][]int32 // batch × out, when pooled
	pooling    kernel.Pooling
	strips     strips

	flipped   kernel.Matrix // (y, x, filter) × channel: the weights turned half round
	groups    kernel.Matrix // a row for each group of samples: filter × (patch, then bias)
	allGroups kernel.Sparse
	zero      []float32
	ones      []float32
	scratch   []*convScratch
}

type convScratch struct {
	x, errors *patches
	z         []float32     // one sample's z, or its errors
	sparse    kernel.Sparse // 1 × out: one sample's errors
	marks     []int32
	byFilter  kernel.Sparse // filter × patch: a group's errors
	strips    []float32     // a group's inputs
	total     kernel.Matrix // the sum of the groups
	gradient  kernel.Matrix
	biases    []float32
}

func (c *conv) parameters() *parameters { return &c.params }

// patchWidth is the padded length of a filter's weights. Its bias follows it in c.groups.
func (c *conv) patchWidth() int { return kernel.Vectors(c.params.weights.Rows()) }

func (c *conv) groupStride() int { return c.patchWidth() + kernel.Vectors(1) }

func (c *conv) allocate(r room) {
	c.out.allocate(r)
	c.filterBits = uint(bits.Len(uint(c.z.pitch - 1)))
	c.strips = newStrips(c.in, c.size)
	c.allocateLabels(r)
	c.scratch = perThread(r, func() *convScratch {
		return &convScratch{x: newPatches(c.in, c.size, 0), z: kernel.Floats(kernel.Blocks(c.z.size()))}
	})
	if r.training {
		c.allocateGradient(r)
	}
}

func (c *conv) allocateLabels(r room) {
	step, pitch := 1, c.z.pitch
	if c.pooled {
		step = 2
	}
	corner := func(i int) (y, x int) { return i / pitch / c.out.Width * step, i / pitch % c.out.Width * step }
	label := func(y, x int) int { return c.strips.patch(y, x) << c.filterBits }
	c.labels = table(kernel.Blocks(c.out.size()), func(i int) int { return label(corner(i)) | i%pitch })
	if !c.pooled {
		return
	}
	lanes := kernel.Vectors(1)
	c.pooling = kernel.Pooling{
		Corners: table(c.out.size()/lanes, func(v int) int {
			y, x := corner(v * lanes)
			return (y*c.z.Width+x)*pitch + v*lanes%pitch
		}),
		Right: pitch, Down: c.z.Width * pitch,
		Labels: c.labels, RightLabel: int32(label(0, 1)), DownLabel: int32(label(1, 0)),
	}
	c.winners = make([][]int32, r.batch)
	for i := range c.winners {
		c.winners[i] = kernel.Ints(len(c.labels))
	}
}

func (c *conv) allocateGradient(r room) {
	filters, rows := c.z.Channels, c.params.weights.Rows()
	c.groups = kernel.NewMatrix((r.batch+groupSize-1)/groupSize, filters*c.groupStride())
	c.allGroups = kernel.Prefixes(c.groups.Rows())
	c.zero, c.ones = kernel.Floats(max(c.groups.Cols(), c.in.pitch)), kernel.Floats(kernel.Vectors(1))
	c.ones[0] = 1
	for _, s := range c.scratch {
		s.sparse, s.marks = kernel.NewSparse(1, c.out.size()), kernel.Ints(len(c.labels))
		s.byFilter = kernel.NewSparse(c.z.pitch, groupSize*c.out.Height*c.out.Width)
		s.strips = kernel.Floats(groupSize * c.strips.size())
		s.total = kernel.NewMatrix(1, c.groups.Cols())
		s.gradient, s.biases = kernel.NewSpreadMatrix(rows, filters), kernel.Floats(len(c.params.biases))
		if c.in.needsErrors {
			s.errors = newPatches(c.z, c.size, c.size-1)
		}
	}
	if c.in.needsErrors {
		c.flipped = kernel.NewMatrix(c.size*c.size*c.z.pitch, c.in.pitch)
		c.refresh(nil)
	}
}

// forward computes z = patches(x)·W + b, and then the pool.
func (c *conv) forward(s span) {
	scratch := c.scratch[s.thread]
	for i := s.from; i < s.to; i++ {
		z := c.out.values.Row(i)
		if c.pooled {
			z = scratch.z
		}
		kernel.Multiply(c.z.byPosition(z), scratch.x.of(c.in.values.Row(i)), c.params.weights, kernel.Repeat(c.params.biases))
		if c.pooled {
			kernel.MaxPool(c.out.values.Row(i), c.winners[i], z, &c.pooling)
		}
	}
}

// errorsOf lists the errors of a sample that are not zero, each with its label.
func (c *conv) errorsOf(i int, scratch *convScratch) (labels []int32, errors []float32) {
	labels = c.labels
	if c.pooled {
		labels = c.winners[i]
	}
	scratch.sparse.SetRow(0, c.out.errors.Row(i)[:len(labels)], labels, scratch.marks)
	return scratch.sparse.Row(0)
}

// backward computes ∂x = patches(∂z)·flipped(W): the convolution run in reverse,
// with patches that may hang over the edge.
func (c *conv) backward(s span) {
	scratch := c.scratch[s.thread]
	for i := s.from; i < s.to; i++ {
		dz := c.out.errors.Row(i)
		if c.pooled {
			dz = scratch.z
			clear(dz)
			labels, errors := c.errorsOf(i, scratch)
			for k, label := range labels {
				patch, filter := label>>c.filterBits, label&(1<<c.filterBits-1)
				dz[int(c.strips.position[patch])*c.z.pitch+int(filter)] = errors[k]
			}
		}
		kernel.Multiply(c.in.byPosition(c.in.errors.Row(i)), scratch.errors.of(dz), c.flipped, kernel.Repeat(c.zero))
	}
}

// collect computes ∂Wᵀ = ∂zᵀ·patches(x) and ∂b = Σ∂z for each group of the span.
func (c *conv) collect(s span) {
	scratch, filters := c.scratch[s.thread], c.z.Channels
	for first := s.from; first < s.to; first += groupSize {
		scratch.byFilter.Truncate(0)
		for i := first; i < min(first+groupSize, s.to); i++ {
			c.strips.cut(scratch.strips[(i-first)*c.strips.size():], c.in.values.Row(i))
			labels, errors := c.errorsOf(i, scratch)
			scratch.byFilter.Deal(labels, errors, c.filterBits, (i-first)*len(c.strips.starts))
		}
		group, errors, zero := c.groups.Row(first/groupSize), scratch.byFilter.Slice(0, filters), kernel.Repeat(c.zero)
		weights := kernel.View(group, filters, c.patchWidth(), c.groupStride())
		kernel.Multiply(weights, errors, c.strips.patches(scratch.strips), zero)
		biases := kernel.View(group[c.patchWidth():], filters, len(c.ones), c.groupStride())
		kernel.Multiply(biases, errors, kernel.Repeat(c.ones), zero)
	}
}

// learn sums the groups, turns the sum to the layout of the weights, and hands it to the optimizer.
func (c *conv) learn(u *update, p part) {
	if p.index != p.of-1 {
		return
	}
	scratch := c.scratch[p.index]
	groups := (u.count + groupSize - 1) / groupSize
	kernel.Multiply(scratch.total, c.allGroups.Slice(groups, groups+1), c.groups, kernel.Repeat(c.zero))
	total, filters := scratch.total.Flat(), c.z.Channels
	kernel.Transpose(scratch.gradient, kernel.View(total, filters, c.params.weights.Rows(), c.groupStride()))
	for f := range filters {
		scratch.biases[f] = total[f*c.groupStride()+c.patchWidth()]
	}
	u.moveWeights(&c.params, 0, scratch.gradient)
	u.moveBiases(&c.params, scratch.biases)
}

func (c *conv) refresh(*update) {
	if c.flipped.Rows() == 0 {
		return
	}
	taps := c.size * c.size
	for tap := range taps {
		turned := (taps - 1 - tap) * c.z.pitch
		kernel.Transpose(c.flipped.Slice(turned, turned+c.z.pitch), c.params.weights.Slice(tap*c.in.pitch, (tap+1)*c.in.pitch))
	}
}
