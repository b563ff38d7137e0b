package nn

import (
	"fmt"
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
		perThread:  (2*c.Size+6)*in.widest() + (2*groupSize+8)*out.widest() + 8*weights,
	}, nil
}

func (c Conv) build(b *builder, plan LayerPlan, following []Layer) (taken int) {
	layer := &conv{size: c.Size, in: b.last, z: newSignal(plan.Out), inner: b.last.needsErrors && !b.config.open}
	layer.params = b.newParameters("conv", c.Size*c.Size*b.last.pitch, c.Size, c.Size, plan.In.Channels, c.Filters)
	layer.out, layer.gang = newSignal(plan.Out), newGang(layer.in, layer.z, c.Size)
	// The largest activation comes from the largest z, so pooling can go first,
	// and leaves a quarter of the values to store, activate and send errors to.
	if len(following) > 0 && following[0] == (Pool{}) && b.activation().increasing && !b.config.open {
		layer.pooled, layer.out, taken = true, newSignal(pooledShape(plan.Out)), 1
	}
	b.add(layer, layer.out)
	b.addActivation()
	return taken
}

// conv is a convolution, and the pool after it if they can be joined.
//
// One line of a patch, size × channels values, lies in one piece in the input.
// So the backward pass sees each filter as size dense units, one for each line.
type conv struct {
	params  parameters // weights: (y, x, channel) × filter
	size    int
	pooled  bool
	inner   bool // an earlier layer learns, so backward runs in every step
	in, out *signal
	z       *signal // the shape before pooling; it holds no batch
	gang    gang

	// Each output has a label: where its patch starts in the input.
	labels  []int32   // per output; when pooled, of its window's corner
	winners [][]int32 // batch × out, when pooled
	pooling kernel.Pooling

	byLine  kernel.Matrix // (filter, y) × (x, channel): the weights, transposed
	groups  kernel.Matrix // a row for each group of samples: ∂W laid out like byLine, and then ∂b
	sums    kernel.Sparse // row n sums n rows
	zero    []float32
	scratch []*convScratch
}

type convScratch struct {
	x *patches
	z []float32 // one sample's, before pooling

	lister   *kernel.Lister
	byFilter kernel.Sparse // filter × place in the input: one group's errors
	byLine   kernel.Sparse // the same, with a row for each line of each filter
	total    kernel.Matrix // the sum of the groups
	gradient kernel.Matrix
}

func (c *conv) parameters() *parameters { return &c.params }

// line is the padded length of one line of a patch.
func (c *conv) line() int { return kernel.Vectors(c.size * c.in.pitch) }

// split sees a row of c.groups as its two parts.
func (c *conv) split(row []float32) (weights kernel.Matrix, biases []float32) {
	lines := c.z.Channels * c.size
	return kernel.View(row, lines, c.line(), c.line()), row[lines*c.line():][:len(c.params.biases)]
}

// forward computes z = patches(x)·W + b, and then the pool.
func (c *conv) forward(s span) {
	scratch := c.scratch[s.thread]
	for i := s.from; i < s.to; i++ {
		x, z, width := scratch.x.of(c.in.values.Row(i)), c.out.values.Row(i), len(c.gang.biases)
		if c.pooled {
			z = scratch.z
		}
		kernel.Multiply(kernel.View(z, len(x.Rows), width, width), x, c.gang.weights, kernel.Repeat(c.gang.biases))
		if c.pooled {
			kernel.MaxPool(c.out.values.Row(i), c.winners[i], z, &c.pooling)
		}
	}
}

// errorsByPlace sees a sample's errors as places × filters.
func (c *conv) errorsByPlace(i int) kernel.Matrix {
	return kernel.View(c.out.errors.Row(i), c.out.Height*c.out.Width, c.z.pitch, c.z.pitch)
}

// errorsOf returns ∂zᵀ for a group: the errors that are not zero, each at the
// place in the group's inputs where a line of its patch starts.
func (c *conv) errorsOf(group span) kernel.Sparse {
	scratch := c.scratch[group.thread]
	scratch.byFilter.Truncate(0)
	for i := group.from; i < group.to; i++ {
		labels := kernel.Labels{Table: c.labels, Down: c.z.pitch, Across: 1, Base: (i - group.from) * c.in.values.Stride()}
		if c.pooled {
			labels.Table = c.winners[i]
		}
		scratch.lister.AddColumns(scratch.byFilter, c.errorsByPlace(i), &labels)
	}
	return scratch.byLine
}

// backward adds each error, times its filter, to the errors of its patch.
func (c *conv) backward(s span) {
	for group := range s.groups {
		dx, dz := group.of(c.in.errors), c.errorsOf(group)
		clear(dx.Flat())
		kernel.AddOuter(dx.Windows(c.line()), dz, c.byLine, 1)
		if c.collectsInBackward(s) {
			c.collectGroup(group, dz)
		}
	}
}

// collectsInBackward reports whether one listing of the errors serves both passes.
// Under Rashid's rule they change in between.
func (c *conv) collectsInBackward(s span) bool { return c.inner && s.lesson.rule == Gradient }

func (c *conv) collect(s span) {
	if c.collectsInBackward(s) {
		return
	}
	for group := range s.groups {
		c.collectGroup(group, c.errorsOf(group))
	}
}

// collectGroup computes ∂Wᵀ = ∂zᵀ·patches(x) and ∂b = Σ∂z for one group.
func (c *conv) collectGroup(group span, dz kernel.Sparse) {
	weights, biases := c.split(c.groups.Row(group.from / groupSize))
	kernel.Multiply(weights, dz, group.of(c.in.values).Windows(c.line()), kernel.Repeat(c.zero))
	clear(biases)
	places, sum := c.out.Height*c.out.Width, kernel.View(biases, 1, c.z.pitch, 0)
	for i := group.from; i < group.to; i++ {
		kernel.Multiply(sum, c.sums.Slice(places, places+1), c.errorsByPlace(i), sum)
	}
}

func (c *conv) findings(pieces [][]byte, s span) [][]byte {
	return append(pieces, kernel.Bytes(c.groups.Slice(groupsIn(s.from), groupsIn(s.to)).Flat()))
}

// learn sums the groups, turns the sum to the layout of the weights, and hands it to the optimizer.
func (c *conv) learn(u *update, p part) {
	if p.index != p.of-1 {
		return
	}
	scratch, groups := c.scratch[p.index], groupsIn(u.count)
	kernel.Multiply(scratch.total, c.sums.Slice(groups, groups+1), c.groups, kernel.Repeat(c.zero))
	total, rows := scratch.total.Flat(), c.size*c.in.pitch
	for y := range c.size {
		lines := kernel.View(total[y*c.line():], c.z.Channels, rows, c.size*c.line())
		kernel.Transpose(scratch.gradient.Slice(y*rows, (y+1)*rows), lines)
	}
	_, biases := c.split(total)
	u.moveWeights(&c.params, 0, scratch.gradient)
	u.moveBiases(&c.params, biases)
}

func (c *conv) refresh(*update) {
	c.gang.repeat(&c.params, c.size)
	if rows := c.params.weights.Rows(); c.byLine.Rows() > 0 {
		kernel.Transpose(kernel.View(c.byLine.Flat(), c.z.Channels, rows, rows), c.params.weights)
	}
}
