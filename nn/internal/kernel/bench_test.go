package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkProducts times the three products on shapes that training meets.
// The first is small enough for the fastest cache, and so shows the kernels' best.
func BenchmarkProducts(b *testing.B) {
	for _, shape := range []struct{ rows, inner, cols, entries int }{
		{8, 192, 32, 192}, {100, 144, 32, 50}, {288, 30, 32, 8}, {64, 784, 128, 150}, {128, 784, 512, 150},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		dense, entries := make([]float32, shape.rows*shape.inner), 0
		for i := range dense {
			if random.IntN(shape.inner) < shape.entries {
				dense[i] = 1
				entries++
			}
		}
		a, weights := sparseOf(dense, shape.rows, shape.inner), NewSpreadMatrix(shape.inner, shape.cols)
		out, dots := NewSpreadMatrix(shape.rows, shape.cols), NewSpreadMatrix(shape.rows, shape.inner)
		for i := range weights.Flat() {
			weights.Flat()[i] = 0 // untouched pages would all be the same page
		}
		for _, product := range []struct {
			name string
			run  func()
		}{
			{"Multiply", func() { Multiply(out, a, weights, out) }},
			{"Dots", func() { Dots(dots, a, out, weights) }},
			{"AddOuter", func() { AddOuter(weights, a, out, 1) }},
		} {
			b.Run(fmt.Sprintf("%s/%dx%dx%d", product.name, shape.rows, shape.inner, shape.cols), func(b *testing.B) {
				for b.Loop() {
					product.run()
				}
				b.ReportMetric(2*float64(entries*shape.cols*b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
	}
}

// BenchmarkPeak multiplies and adds in registers alone, which no kernel can beat. On amd64 it measures the fallback.
func BenchmarkPeak(b *testing.B) {
	const turns, chains = 10_000, 12
	values := Floats(chains * lanes)
	for b.Loop() {
		spin(values, turns)
	}
	b.ReportMetric(2*turns*chains*lanes*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
}

func spin(values []float32, turns int) {
	p, x := first(values), splat(0.5)
	a, b, c, d, e, f := load(p, 0), load(p, 1), load(p, 2), load(p, 3), load(p, 4), load(p, 5)
	g, h, i, j, k, l := load(p, 6), load(p, 7), load(p, 8), load(p, 9), load(p, 10), load(p, 11)
	for range turns {
		a, b, c, d, e, f = a.MulAdd(x, x), b.MulAdd(x, x), c.MulAdd(x, x), d.MulAdd(x, x), e.MulAdd(x, x), f.MulAdd(x, x)
		g, h, i, j, k, l = g.MulAdd(x, x), h.MulAdd(x, x), i.MulAdd(x, x), j.MulAdd(x, x), k.MulAdd(x, x), l.MulAdd(x, x)
	}
	store(p, 0, a.Add(b).Add(c).Add(d).Add(e).Add(f).Add(g).Add(h).Add(i).Add(j).Add(k).Add(l))
}
