package dataset

import (
	"math/rand/v2"
	"slices"
)

// The largest distortions at strength 1.
const (
	maxBend    = 0.07 // of the side
	maxThicken = 0.6  // of a pixel, on each side of a stroke
	maxThin    = 0.4

	bendCells = 4 // the bend is random at the corners of this many cells a side, and smooth between them
)

// Elastic distorts images as [Affine] does, bends them like a sheet of rubber,
// and changes the width of their strokes. Each goroutine needs its own.
type Elastic struct {
	affine         *Affine
	source, warped []float32 // with a blank border, two pixels wide
}

const border = 2

// NewElastic returns an Elastic for images of one size. Strength is as for [NewAffine].
func NewElastic(height, width int, strength float64) *Elastic {
	size := (height + 2*border) * (width + 2*border)
	return &Elastic{NewAffine(height, width, strength), make([]float32, size), make([]float32, size)}
}

// Apply writes a distorted copy of src to dst, which may be src itself. It allocates nothing.
func (e *Elastic) Apply(dst, src []byte, random *rand.Rand) {
	height, width := e.affine.height, e.affine.width
	darkest := slices.Max(src[:height*width])
	for y := range height {
		row := e.source[(y+border)*(width+2*border)+border:]
		for x, pixel := range src[y*width:][:width] {
			row[x] = float32(pixel)
		}
	}
	e.warp(e.drawCorners(random))
	growth := (random.Float32()*(maxThicken+maxThin) - maxThin) * float32(min(e.affine.strength, 1/maxThicken))
	e.restroke(dst, growth, darkest)
}

type place struct{ x, y float32 }

func (p place) toward(q place, share float32) place {
	return place{p.x + share*(q.x-p.x), p.y + share*(q.y-p.y)}
}

// drawCorners picks, for the corner of each cell, the place in the source that it shows.
// Between corners the affine part is exact, as it is linear.
func (e *Elastic) drawCorners(random *rand.Rand) (corners [bendCells + 1][bendCells + 1]place) {
	t, height, width := e.affine.draw(random.Uint64()), float64(e.affine.height), float64(e.affine.width)
	bend := func(side float64) float64 { return (2*random.Float64() - 1) * maxBend * side * e.affine.strength }
	determinant := t.xx*t.yy - t.xy*t.yx
	for row := range corners {
		for column := range corners[row] {
			x := (float64(column)*width/bendCells - (width-1)/2 - t.dx) / determinant
			y := (float64(row)*height/bendCells - (height-1)/2 - t.dy) / determinant
			corners[row][column] = place{
				float32(border + (width-1)/2 + t.yy*x - t.xy*y + bend(width)),
				float32(border + (height-1)/2 - t.yx*x + t.xx*y + bend(height)),
			}
		}
	}
	return corners
}

func (e *Elastic) warp(corners [bendCells + 1][bendCells + 1]place) {
	height, width := e.affine.height, e.affine.width
	stride, across, down := width+2*border, float32(bendCells)/float32(width), float32(bendCells)/float32(height)
	for y := range height {
		var line [bendCells + 1]place
		cell := y * bendCells / height
		for column := range line {
			line[column] = corners[cell][column].toward(corners[cell+1][column], float32(y)*down-float32(cell))
		}
		row := e.warped[(y+border)*stride+border:][:width]
		for x := range row {
			cell := int(float32(x) * across)
			from := line[cell].toward(line[cell+1], float32(x)*across-float32(cell))
			left, top := int(from.x), int(from.y)
			if row[x] = 0; uint(left-1) <= uint(width) && uint(top-1) <= uint(height) {
				four, right, below := e.source[top*stride+left:], from.x-float32(left), from.y-float32(top)
				upper, lower := four[0]+right*(four[1]-four[0]), four[stride]+right*(four[stride+1]-four[stride])
				row[x] = upper + below*(lower-upper)
			}
		}
	}
}

// restroke moves each pixel towards the darkest of its neighbours or, if growth is negative, the lightest.
// Warping and thinning also fade the ink, so it ends by making that as dark as it was.
func (e *Elastic) restroke(dst []byte, growth float32, darkest byte) {
	height, width := e.affine.height, e.affine.width
	stride, sign := width+2*border, int32(1)
	if growth < 0 {
		sign = -1
	}
	for y := range height {
		for x := range width {
			i := (y+border)*stride + border + x
			signed := func(i int) int32 { return sign * int32(e.warped[i]) }
			extreme := max(signed(i), signed(i-1), signed(i+1), signed(i-stride), signed(i+stride))
			dst[y*width+x] = byte(min(255, int32(e.warped[i]+growth*float32(extreme-signed(i))+0.5)))
		}
	}
	dst = dst[:height*width]
	gain := int(darkest) << 16 / int(max(slices.Max(dst), 1))
	for i, pixel := range dst {
		dst[i] = byte((int(pixel)*gain + 1<<15) >> 16)
	}
}
