package nn

import "github.com/inkling/inkling/nn/internal/kernel"

func (c *conv) allocate(r room) {
	c.out.allocate(r)
	c.allocateLabels(r)
	c.scratch = perThread(r, func() *convScratch {
		return &convScratch{x: newPatches(c.in, c.size, c.size+c.gang.places-1, c.gang.places), z: kernel.Floats(c.z.size())}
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
	label := func(y, x int) int { return (y*c.in.Width + x) * c.in.pitch }
	c.labels = table(c.out.size(), func(i int) int { return label(corner(i)) })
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
	filters, places := c.z.Channels, c.out.Height*c.out.Width
	c.groups = kernel.NewMatrix(groupsIn(r.batch), filters*c.size*c.line()+len(c.params.biases))
	c.sums, c.zero = kernel.Prefixes(max(c.groups.Rows(), places)), kernel.Floats(c.groups.Cols())
	for _, s := range c.scratch {
		s.lister = kernel.NewLister(c.z.pitch)
		s.byFilter = kernel.NewSparse(c.z.pitch, groupSize*places)
		s.byLine.Terms = s.byFilter.Terms
		for _, row := range s.byFilter.Rows[:filters] {
			for y := range c.size {
				row.Shift = int32(y * c.in.Width * c.in.pitch)
				s.byLine.Rows = append(s.byLine.Rows, row)
			}
		}
		s.total, s.gradient = kernel.NewMatrix(1, c.groups.Cols()), kernel.NewSpreadMatrix(c.params.weights.Rows(), filters)
	}
	if c.in.needsErrors {
		c.byLine, _ = c.split(kernel.Floats(c.groups.Cols()))
		c.refresh(nil)
	}
}
