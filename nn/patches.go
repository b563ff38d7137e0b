package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// A convolution is a product with a matrix that has one patch of the picture
// in each row. Writing that matrix out would copy each value size² times. Cut
// the picture into overlapping upright strips, one patch wide, and each patch
// is a run within a strip; so the rows can overlap, and size copies are enough.

// patches builds that matrix from the values that are not zero.
type patches struct {
	labels []int32       // for each value, its column in a patch whose corner is at the origin
	grain  int           // how many values apart the bounds of pieces are
	pieces kernel.Sparse // the picture's entries; a row for each line of each strip
	matrix kernel.Sparse // the strips' entries; a row for each patch, by y and x
}

// newPatches prepares for patches that may hang over the edge by margin.
func newPatches(in *signal, size, margin int) *patches {
	height, width := in.Height+2*margin-size+1, in.Width+2*margin-size+1
	line, length := in.Width*in.pitch, kernel.Blocks(in.size())
	p := &patches{
		labels: table(length, func(i int) int { return i/line*size*in.pitch + i%line }),
		grain:  min(in.pitch, kernel.Vectors(1)),
	}
	p.pieces.Terms = kernel.NewTerms(length, length/p.grain+1)
	p.matrix.Terms = kernel.NewTerms(size*in.size(), width*in.Height+1)
	for x := -margin; x < width-margin; x++ {
		for y := range in.Height {
			bound := func(x int) int32 { return int32((y*line + clamp(x, in.Width)*in.pitch) / p.grain) }
			p.pieces.Rows = append(p.pieces.Rows, kernel.Row{From: bound(x), To: bound(x + size)})
		}
	}
	for y := -margin; y < height-margin; y++ {
		for x := -margin; x < width-margin; x++ {
			bound := func(y int) int32 { return int32((x+margin)*in.Height + clamp(y, in.Height)) }
			p.matrix.Rows = append(p.matrix.Rows, kernel.Row{From: bound(y), To: bound(y + size), Shift: int32(-(y*size + x) * in.pitch)})
		}
	}
	return p
}

func clamp(i, limit int) int { return max(0, min(i, limit)) }

// of returns the matrix for one sample. It lasts until the next call.
func (p *patches) of(values []float32) kernel.Sparse {
	kernel.Compress(p.pieces.Terms, values[:len(p.labels)], p.labels, p.grain)
	kernel.Stitch(p.matrix.Terms, p.pieces)
	return p.matrix
}

// strips builds the same matrix densely, zeros and all.
type strips struct {
	height, side int     // of the picture, and of a patch
	line         int     // the values in one line of a strip
	starts       []int32 // where each line of each strip starts in the picture
	position     []int32 // for the patch that begins at that line, its place by y and x
}

func newStrips(in *signal, size int) strips {
	height, width := in.Height, in.Width-size+1
	return strips{
		height: height, side: size, line: size * in.pitch,
		starts:   table(width*height, func(i int) int { return (i%height*in.Width + i/height) * in.pitch }),
		position: table(width*height, func(i int) int { return i%height*width + i/height }),
	}
}

// size is the number of values in one sample's strips.
func (s *strips) size() int { return len(s.starts) * s.line }

// patch is the row of the patch whose corner is at y, x.
func (s *strips) patch(y, x int) int { return x*s.height + y }

// cut writes one sample's strips.
func (s *strips) cut(to, values []float32) { kernel.CopyRuns(to, values, s.starts, s.line) }

// patches sees the strips of any number of samples as a matrix. Its last few columns may be junk.
func (s *strips) patches(data []float32) kernel.Matrix {
	return kernel.View(data, len(data)/s.line-s.side+1, kernel.Vectors(s.side*s.line), s.line)
}
