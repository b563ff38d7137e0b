package nn

import "fmt"

// Pool is a layer that keeps the largest value of each 2×2 window, in every
// channel. An odd last row or column is dropped.
type Pool struct{}

func parsePool(word string) (Layer, bool) { return Pool{}, word == "pool" }

func (Pool) String() string { return "pool" }

func pooledShape(in Shape) Shape { return Shape{in.Height / 2, in.Width / 2, in.Channels} }

func (Pool) plan(in Shape) (LayerPlan, error) {
	if min(in.Height, in.Width) < 2 {
		return LayerPlan{}, fmt.Errorf("needs an input of at least 2×2, but its input is %d×%d", in.Height, in.Width)
	}
	return LayerPlan{Out: pooledShape(in), Multiplies: in.Size()}, nil
}

func (Pool) build(b *builder, plan LayerPlan, _ []Layer) int {
	in, out := b.last, *b.last
	out.Shape = plan.Out
	b.add(&pool{in: in, out: &out}, &out)
	return 0
}

// pool is a pool on its own. One that follows a convolution is usually part of that stage.
type pool struct {
	in, out *signal
	corners []int32 // for each output, where its window starts
}

func (p *pool) allocate(r room) {
	p.out.allocate(r)
	pitch, width := p.in.pitch, p.out.Width
	p.corners = table(p.out.size(), func(i int) int {
		y, x := i/pitch/width, i/pitch%width
		return (2*y*p.in.Width+2*x)*pitch + i%pitch
	})
}

// winner is the place of a window's largest value; of equal values, the first.
func (p *pool) winner(x []float32, corner int32) int {
	right, down := p.in.pitch, p.in.Width*p.in.pitch
	best := int(corner)
	for _, place := range [...]int{best + right, best + down, best + down + right} {
		if x[place] > x[best] {
			best = place
		}
	}
	return best
}

func (p *pool) forward(s span) {
	for i := s.from; i < s.to; i++ {
		x, y := p.in.values.Row(i), p.out.values.Row(i)
		for j, corner := range p.corners {
			y[j] = x[p.winner(x, corner)]
		}
	}
}

// backward gives each window's error to its winner alone.
func (p *pool) backward(s span) {
	for i := s.from; i < s.to; i++ {
		x, dx, dy := p.in.values.Row(i), p.in.errors.Row(i), p.out.errors.Row(i)
		clear(dx)
		for j, corner := range p.corners {
			dx[p.winner(x, corner)] = dy[j]
		}
	}
}
