package dataset

import (
	"bytes"
	"fmt"
	"math"
	"slices"
)

// values is how a grid turns numbers into bytes, and what it has seen of them.
//
// While all numbers are whole and from 0 to 255 they are stored as they are, and
// any scale can be applied afterwards. From the first that is not, they are stored
// by the scale that those so far suggest, which is checked at the end.
type values struct {
	given   scale // by the user or the format; zero if not
	scale   scale // of the bytes stored
	whole   bool
	seen    extremes // kept only once whole is false
	scratch []float64
}

type extremes struct {
	low, high     float64
	lowAt, highAt spot
}

func (v *values) reset() {
	v.scale, v.whole, v.seen = byteScale, true, extremes{low: math.Inf(1), high: math.Inf(-1)}
}

func (e *extremes) include(value float64, at spot) {
	if value < e.low {
		e.low, e.lowAt = value, at
	}
	if value > e.high {
		e.high, e.highAt = value, at
	}
}

func isWholeByte(value float64) bool { return float64(byte(int(value))) == value }

func checkFinite(value float64) error {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf(`the pixel "%v" is not a number`, value)
	}
	return nil
}

func (g *grid) storeBytes(dst, values []byte) error {
	if g.whole {
		copy(dst, values)
		return nil
	}
	g.scratch = slices.Grow(g.scratch[:0], len(values))[:len(values)]
	for i, value := range values {
		g.scratch[i] = float64(value)
	}
	return g.storeNumbers(dst, g.scratch)
}

func (g *grid) storeNumbers(dst []byte, values []float64) error {
	dst = dst[:len(values)]
	if g.whole {
		if storeWhole(dst, values) {
			return nil
		}
		clear(dst)
		g.guessScale(values)
	}
	// Nearly every value lies within what was seen before, and needs no other check.
	factor, offset := g.scale.line()
	low, high := max(g.seen.low, g.scale.low), min(g.seen.high, g.scale.high)
	for i, value := range values {
		if value >= low && value <= high {
			dst[i] = byte(int(float64(value*factor) + offset))
			continue
		}
		if err := checkFinite(value); err != nil {
			return g.placeAt(i).fault(err)
		}
		g.seen.include(value, g.placeAt(i))
		low, high = max(g.seen.low, g.scale.low), min(g.seen.high, g.scale.high)
		dst[i] = g.scale.byteOf(value)
	}
	return nil
}

func storeWhole(dst []byte, values []float64) bool {
	for i, value := range values {
		if !isWholeByte(value) {
			return false
		}
		dst[i] = byte(int(value))
	}
	return true
}

// guessScale ends the storing of whole numbers, given the first values that are not.
func (g *grid) guessScale(values []float64) {
	stored := g.pixels
	if !g.byColumn {
		stored = stored[:(g.sample+1)*g.size]
	}
	if g.column > g.extras || g.sample > 0 {
		g.includeStored(stored)
		g.includeStored(g.staged)
	}
	for i, value := range values {
		g.seen.include(value, g.placeAt(i))
	}
	g.whole = false
	if guess, _, err := g.chooseScale(); err == nil {
		g.rescale(guess, stored)
	}
}

// includeStored counts whole numbers as seen. Their least makes no difference to a scale.
func (g *grid) includeStored(stored []byte) {
	if len(stored) == 0 {
		return
	}
	brightest := byte(255)
	if bytes.IndexByte(stored, brightest) < 0 {
		brightest = slices.Max(stored)
	}
	g.seen.include(0, spot{})
	g.seen.include(float64(brightest), spot{})
}

// rescale applies a scale to whole numbers that were stored as they came.
func (g *grid) rescale(to scale, stored []byte) {
	if g.scale = to; to == byteScale {
		return
	}
	var scaled [256]byte
	for value := range scaled {
		scaled[value] = to.byteOf(float64(value))
	}
	for _, part := range [][]byte{stored, g.staged} {
		for i, value := range part {
			part[i] = scaled[value]
		}
	}
}

// settlePixels chooses the scale from all values, and completes the pictures with the edges that are pixels.
func (g *grid) settlePixels() error {
	storedWhole := g.whole
	if storedWhole {
		g.includeStored(g.pixels)
	}
	var columns []int
	for column := g.layout.lead; column < g.layout.lead+g.size; column++ {
		if edge := g.edge(column); edge != nil {
			if edge.pixelFault != nil {
				return edge.pixelFault
			}
			g.seen.include(edge.seen.low, edge.seen.lowAt)
			g.seen.include(edge.seen.high, edge.seen.highAt)
			g.whole = g.whole && !slices.ContainsFunc(edge.values, func(value float64) bool { return !isWholeByte(value) })
			columns = append(columns, column)
		}
	}
	final, doubt, err := g.chooseScale()
	switch {
	case err != nil:
		return err
	case storedWhole:
		g.rescale(final, g.pixels)
	case final != g.scale:
		g.scale = final
		if err := g.fill(); err != nil {
			return err
		}
	}
	if doubt != "" {
		g.doubts = append(g.doubts, doubt)
	}
	if shift := g.extras - g.layout.lead; shift > 0 {
		copy(g.pixels[shift:], g.pixels)
	}
	for _, column := range columns {
		for i, value := range g.edge(column).values {
			g.pixels[i*g.size+column-g.layout.lead] = final.byteOf(value)
		}
	}
	return nil
}
