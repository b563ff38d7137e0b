package svm

import (
	"bytes"
	"runtime"
	"sync"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// The kernel's exponent is a matrix product, since
//
//	−γ·‖x − z‖² = 2γ·x·z − γ·‖x‖² − γ·‖z‖²
//
// Each x is a sparse row, with −γ·‖x‖² as one more entry. Each z is a dense
// column, with a 1 to meet that entry. The product starts from −γ·‖z‖².

// rbf is γ, for pixels of 0 to 255.
type rbf float64

func (gamma rbf) offset(pixels []byte) float32 {
	squares := 0
	for _, p := range pixels {
		squares += int(p) * int(p)
	}
	return float32(-float64(gamma) * float64(squares))
}

// rows lists pictures as the left side of the product.
func (gamma rbf) rows(pictures [][]byte) kernel.Sparse {
	entries := 0
	for _, pixels := range pictures {
		entries += len(pixels) - bytes.Count(pixels, []byte{0}) + 1
	}
	s := kernel.Sparse{Terms: kernel.NewTerms(entries, len(pictures)+1), Rows: make([]kernel.Row, len(pictures))}
	k := 0
	for r, pixels := range pictures {
		for i, p := range pixels {
			s.Index[k], s.Value[k] = int32(i), float32(2*float64(gamma))*float32(p)
			k += (int(p) + 255) >> 8 // a blank pixel is overwritten
		}
		s.Index[k], s.Value[k] = int32(len(pixels)), gamma.offset(pixels)
		k++
		s.Rows[r], s.Bounds[r+1] = kernel.Row{From: int32(r), To: int32(r + 1)}, int32(k)
	}
	return s
}

// panelWidth is how many pictures a panel holds at most.
const panelWidth = 128

// A panel holds some pictures as the right side of the product.
type panel struct {
	columns kernel.Matrix // (pixels + 1) × pictures
	offsets []float32
}

func newPanel(pixels, width int) panel {
	return panel{kernel.NewSpreadMatrix(pixels+1, width), kernel.Floats(kernel.Vectors(width))}
}

// fill puts pictures in the panel's first columns. Scratch is pictures × pixels.
func (p panel) fill(gamma rbf, pictures [][]byte, scratch kernel.Matrix) {
	for i, pixels := range pictures {
		row := scratch.Row(i)
		kernel.FromBytes(row, pixels, 1, 0)
		row[len(pixels)], p.offsets[i] = 1, gamma.offset(pixels)
	}
	kernel.Transpose(p.columns, scratch.Slice(0, len(pictures)))
}

// exponents sets out[r][c] to −γ·‖x − z‖², for row r of xs and column c of the panel.
func (p panel) exponents(out kernel.Matrix, xs kernel.Sparse) {
	kernel.Multiply(out, xs, p.columns, kernel.Repeat(p.offsets))
}

// inParallel shares the range 0 to n among the cores.
func inParallel(n int, work func(thread, from, to int)) {
	threads := min(runtime.GOMAXPROCS(0), maxThreads, n)
	var group sync.WaitGroup
	for t := 1; t < threads; t++ {
		group.Go(func() { work(t, n*t/threads, n*(t+1)/threads) })
	}
	work(0, 0, n/max(threads, 1))
	group.Wait()
}

const maxThreads = 16
