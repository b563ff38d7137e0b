package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// A convolution is a product with a matrix that has one patch of the picture
// in each row. Writing that matrix out would copy each value size² times. Cut
// the picture into overlapping upright strips, one patch wide, and each patch
// is a run within a strip; so the rows can overlap, and size copies are enough.

// patches builds that matrix from the values that are not zero.
type patches struct {
	labels  []int32        // for each value, its column in a patch whose corner is at the origin
	pieces  []kernel.Piece // each line of each strip
	lister  *kernel.Lister
	picture *kernel.Terms
	matrix  kernel.Sparse // the strips' entries; a row for each patch, by y and x
}

// newPatches prepares for patches of a height and width, taken at every y and every step-th x.
func newPatches(in *signal, height, width, step int) *patches {
	line, length := in.Width*in.pitch, kernel.Blocks(in.size())
	p := &patches{
		labels: table(length, func(i int) int { return i/line*width*in.pitch + i%line }),
		lister: kernel.NewLister(length), picture: kernel.NewTerms(length, 0),
	}
	for x := 0; x+width <= in.Width; x += step {
		for y := range in.Height {
			from := y*line + x*in.pitch
			p.pieces = append(p.pieces, kernel.Piece{From: uint32(from), To: uint32(from + width*in.pitch)})
		}
	}
	for y := 0; y+height <= in.Height; y++ {
		for x := 0; x+width <= in.Width; x += step {
			from := x/step*in.Height + y
			p.matrix.Rows = append(p.matrix.Rows, kernel.Row{From: int32(from), To: int32(from + height), Shift: int32(-(y*width + x) * in.pitch)})
		}
	}
	p.matrix.Terms = kernel.NewTerms(len(p.pieces)*width*in.pitch, len(p.pieces)+1)
	return p
}

// of returns the matrix for one sample. It lasts until the next call.
func (p *patches) of(values []float32) kernel.Sparse {
	p.lister.Stitch(p.matrix.Terms, p.picture, values[:len(p.labels)], p.labels, p.pieces)
	return p.matrix
}

// A gang is a convolution's filters, repeated for a few places side by side.
// One wider patch then gives all their outputs. That wastes some products on
// zeros, but a few filters alone cannot keep the processor busy.
type gang struct {
	places  int
	weights kernel.Matrix // (y, x, channel) of the wider patch × (place, filter)
	biases  []float32     // (place, filter)
}

func newGang(in, z *signal, size int) gang {
	places := max(1, min(size, kernel.TileWidth()/z.pitch))
	for z.Width%places != 0 {
		places--
	}
	return gang{places, kernel.NewMatrix(size*(size+places-1)*in.pitch, places*z.pitch), kernel.Floats(places * z.pitch)}
}

// repeat copies the filters to each place.
func (g *gang) repeat(p *parameters, size int) {
	filters, line := p.weights.Cols(), size*p.in.pitch
	for place := range g.places {
		copy(g.biases[place*filters:][:filters], p.biases)
		for y := range size {
			first := (y*(size+g.places-1) + place) * p.in.pitch
			to := kernel.View(g.weights.Slice(first, first+line).Flat()[place*filters:], line, filters, g.weights.Stride())
			kernel.Copy(to, p.weights.Slice(y*line, (y+1)*line))
		}
	}
}
