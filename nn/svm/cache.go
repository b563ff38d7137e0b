package svm

import (
	"cmp"
	"slices"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// A rowCache works out rows of a pair's kernel matrix, many at a time, and keeps
// those that were used last. The whole matrix would be too large, and most of
// it is never needed. One cache serves all the pairs in turn.
type rowCache struct {
	gamma    rbf
	pictures [][]byte
	panels   []panel
	scratch  [maxThreads]kernel.Matrix

	rows   kernel.Matrix // slot × picture
	slotOf []int32       // for each picture; −1 if its row is not here
	slots  []slot
	clock  int
}

type slot struct{ place, picture, lastUse int }

// cacheFloats is the usual size of the cache: 192 MiB.
const cacheFloats = 48 << 20

func cacheRows(pictures int) int { return min(pictures, max(workingSetSize, cacheFloats/pictures)) }

// cacheBytes is about what a cache takes for pairs of up to so many pictures.
func cacheBytes(pictures, pixels int) int { return 4 * pictures * (cacheRows(pictures) + pixels*5/4) }

func newRowCache(gamma rbf, pictures, pixels int) *rowCache {
	c := &rowCache{gamma: gamma, panels: make([]panel, (pictures+panelWidth-1)/panelWidth)}
	for i := range c.panels {
		c.panels[i] = newPanel(pixels, panelWidth)
	}
	c.rows = kernel.NewSpreadMatrix(cacheRows(pictures), len(c.panels)*panelWidth)
	return c
}

// reset empties the cache, and turns it to another pair's pictures.
func (c *rowCache) reset(pictures [][]byte) {
	c.pictures, c.slotOf, c.slots = pictures, slices.Repeat([]int32{-1}, len(pictures)), c.slots[:0]
	c.forEachPanel(func(p panel, first int, scratch kernel.Matrix) {
		p.fill(c.gamma, pictures[first:min(first+panelWidth, len(pictures))], scratch)
	})
}

func (c *rowCache) forEachPanel(visit func(p panel, first int, scratch kernel.Matrix)) {
	inParallel((len(c.pictures)+panelWidth-1)/panelWidth, func(thread, from, to int) {
		if c.scratch[thread].Rows() == 0 {
			c.scratch[thread] = kernel.NewSpreadMatrix(workingSetSize, max(panelWidth, len(c.pictures[0])+1))
		}
		for i := from; i < to; i++ {
			visit(c.panels[i], i*panelWidth, c.scratch[thread])
		}
	})
}

// row is the kernel between a picture of the last fetch and all the pictures.
func (c *rowCache) row(picture int) []float32 { return c.rows.Row(int(c.slotOf[picture])) }

// fetch makes sure that the rows of a working set are here.
func (c *rowCache) fetch(wanted []int) {
	c.clock++
	var missing []int
	var pictures [][]byte
	for _, i := range wanted {
		if place := c.slotOf[i]; place >= 0 {
			c.slots[place].lastUse = c.clock
		} else {
			missing, pictures = append(missing, i), append(pictures, c.pictures[i])
		}
	}
	c.assignSlots(missing)
	xs := c.gamma.rows(pictures)
	c.forEachPanel(func(p panel, first int, scratch kernel.Matrix) {
		p.exponents(scratch, xs)
		for r, i := range missing {
			kernel.Exp(c.row(i)[first:], scratch.Row(r)[:panelWidth], 0)
		}
	})
}

func (c *rowCache) assignSlots(pictures []int) {
	for len(pictures) > 0 && len(c.slots) < c.rows.Rows() {
		c.slotOf[pictures[0]] = int32(len(c.slots))
		c.slots, pictures = append(c.slots, slot{len(c.slots), pictures[0], c.clock}), pictures[1:]
	}
	if len(pictures) == 0 {
		return
	}
	oldest := slices.SortedStableFunc(slices.Values(c.slots), func(a, b slot) int { return cmp.Compare(a.lastUse, b.lastUse) })
	for k, i := range pictures {
		old := oldest[k]
		c.slotOf[old.picture], c.slotOf[i], c.slots[old.place] = -1, int32(old.place), slot{old.place, i, c.clock}
	}
}

// combine returns Σ weights[k]·row(pictures[k]), for pictures of the last fetch.
func (c *rowCache) combine(pictures []int, weights []float32) []float32 {
	terms := kernel.Ones(1, len(pictures))
	for k, i := range pictures {
		terms.Index[k], terms.Value[k] = c.slotOf[i], weights[k]
	}
	width := kernel.Vectors(len(c.pictures))
	sum := kernel.NewMatrix(1, width)
	kernel.Multiply(sum, terms, kernel.View(c.rows.Flat(), c.rows.Rows(), width, c.rows.Stride()), sum)
	return sum.Flat()[:len(c.pictures)]
}
