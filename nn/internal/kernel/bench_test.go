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
