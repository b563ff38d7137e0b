package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// grid takes a table's values as they stream by, and keeps a byte for each pixel.
//
// Which columns are label and index is known only at the end. So the first and
// last few, the edges, are kept aside as numbers, and the columns between them
// are stored as if all extra columns came first.
type grid struct {
	table
	size, extras int // the pixels of a picture, and the other columns
	pixels       []byte
	trusted      int64
	edges        []edge
	staged       []byte // if byColumn, the columns that wait to be spread over the pictures

	sample, column int // of the next value
	line           int // of the next value in a text file, or 0

	values
	layout layout
	doubts []string
}

// trustedBytes is the most memory that is taken for pixels on a claim or an
// estimate alone. It grows with the files, so that only extreme compression costs a second pass.
func (o *opening) trustedBytes() int64 { return min(max(96<<20, 8*o.totalBytes), MaxPixels) }

// stagedColumns are spread at once, since a byte at a time would miss the cache every time.
const stagedColumns = 8

func (o *opening) newGrid(t table) (g *grid, err error) {
	g = &grid{table: t, trusted: o.trustedBytes()}
	if g.height, g.width, err = o.pictureSize(t); err != nil {
		return nil, err
	}
	if err := checkSize(t.samples, g.height, g.width); err != nil {
		return nil, err
	}
	g.size = g.height * g.width
	if g.extras = t.columns - g.size; t.samples < 0 || g.size <= 0 || !holds(t.columns, g.height, g.width) {
		return nil, errNoSamples
	}
	if err := o.checkRoom(t.samples, g.size); err != nil {
		return nil, err
	}
	if text := o.correction(settingFullInk); text != "" {
		if g.given, err = parseScale(text); err != nil {
			return nil, err
		}
	} else if t.finished {
		g.given = byteScale
	}
	g.reset()
	g.pixels = make([]byte, t.samples*g.size)
	if t.byColumn {
		g.staged = make([]byte, stagedColumns*t.samples)
	}
	return g, nil
}

// fill runs the table's feed, and checks that it gave whole samples.
func (g *grid) fill() error {
	g.sample, g.column, g.edges = 0, 0, make([]edge, 2*g.extras)
	if err := g.feed(g); err != nil {
		return err
	}
	g.line = 0
	switch {
	case g.byColumn && g.column == g.columns:
		g.sample = g.samples
	case g.byColumn || g.column > 0:
		return ErrCutOff
	case g.sample < g.samples:
		return fmt.Errorf("%w after %d of %d samples", ErrCutOff, g.sample, g.samples)
	}
	if g.sample == 0 {
		return errNoSamples
	}
	g.samples, g.pixels = g.sample, g.pixels[:g.sample*g.size]
	return nil
}

// edge returns the store of a column, or nil if it can only be a pixel.
func (g *grid) edge(column int) *edge {
	switch {
	case column < g.extras:
		return &g.edges[column]
	case column >= g.size && column < g.columns:
		return &g.edges[g.extras+column-g.size]
	}
	return nil
}

// putBytes takes the next values, if they are whole numbers from 0 to 255.
func (g *grid) putBytes(values []byte) error { return put(g, values, g.storeBytes) }

// putNumbers takes the next values.
func (g *grid) putNumbers(values []float64) error { return put(g, values, g.storeNumbers) }

func put[T byte | float64](g *grid, values []T, store func(dst []byte, values []T) error) error {
	for len(values) > 0 {
		dst, err := g.room()
		if err != nil {
			return err
		}
		count := 1
		if edge := g.edge(g.column); edge != nil {
			edge.addNumber(g, float64(values[0]))
		} else {
			count = min(len(dst), len(values))
			if err := store(dst[:count], values[:count]); err != nil {
				return err
			}
		}
		g.advance(count)
		values = values[count:]
	}
	return nil
}

// putText takes a cell that may be a number or a name. The next column must be an edge.
func (g *grid) putText(cell string) error {
	if _, err := g.room(); err != nil {
		return err
	}
	g.edge(g.column).addText(g, cell)
	g.advance(1)
	return nil
}

var errTooManyValues = errors.New("there are more samples than were announced")

// room returns where the next values go, as far as they lie side by side. It is nil at an edge.
// Unless byColumn, the bytes are zero.
func (g *grid) room() ([]byte, error) {
	if g.column == g.columns || g.byColumn && g.samples == 0 {
		return nil, errTooManyValues
	}
	if g.sample*g.size == len(g.pixels) {
		if err := g.grow(); err != nil {
			return nil, err
		}
	}
	switch place := g.column - g.extras; {
	case place < 0 || g.column >= g.size:
		return nil, nil
	case g.byColumn:
		return g.staged[place%stagedColumns*g.samples:][g.sample:g.samples], nil
	default:
		return g.pixels[g.sample*g.size:][place : g.size-g.extras], nil
	}
}

// advance moves past values that were written to the last room.
func (g *grid) advance(count int) {
	if !g.byColumn {
		if g.column += count; g.column == g.columns {
			g.sample, g.column = g.sample+1, 0
		}
		return
	}
	if g.sample += count; g.sample < g.samples {
		return
	}
	g.sample, g.column = 0, g.column+1
	if done := g.column - g.extras; done > 0 && g.column <= g.size && (done%stagedColumns == 0 || g.column == g.size) {
		first := (done - 1) / stagedColumns * stagedColumns
		g.spread(first, done-first)
	}
}

// spread moves that many staged columns into every picture, from its pixel first on.
func (g *grid) spread(first, count int) {
	n, size, pixels := g.samples, g.size, g.pixels[first:]
	if count < stagedColumns {
		for column := range count {
			for i, value := range g.staged[column*n:][:n] {
				pixels[i*size+column] = value
			}
		}
		return
	}
	s := g.staged
	c0, c1, c2, c3, c4, c5, c6, c7 := s[:n], s[n:][:n], s[2*n:][:n], s[3*n:][:n], s[4*n:][:n], s[5*n:][:n], s[6*n:][:n], s[7*n:][:n]
	for i := range c0 {
		binary.LittleEndian.PutUint64(pixels[i*size:], uint64(c0[i])|uint64(c1[i])<<8|uint64(c2[i])<<16|uint64(c3[i])<<24|
			uint64(c4[i])<<32|uint64(c5[i])<<40|uint64(c6[i])<<48|uint64(c7[i])<<56)
	}
}

// grow makes room in a table of unknown length. Wasm never gives memory back, so
// it aims to be called once: by the estimate if that can be trusted, or else by counting.
func (g *grid) grow() error {
	if g.samples > 0 {
		return errTooManyValues
	}
	if err := checkSize(g.sample+1, g.height, g.width); err != nil {
		return err
	}
	const mostDoubled = 8 << 20
	wanted := max(g.likely, 2*g.sample, 16)
	if g.count != nil && (int64(wanted)*int64(g.size) > g.trusted || wanted > MaxSamples || len(g.pixels) > mostDoubled) {
		counted, err := g.count()
		if err != nil {
			return err
		}
		if err := checkSize(counted, g.height, g.width); err != nil {
			return err
		}
		wanted = max(counted, g.sample+1)
	}
	grown := make([]byte, min(wanted, MaxSamples, MaxPixels/g.size)*g.size)
	copy(grown, g.pixels)
	g.pixels = grown
	return nil
}
