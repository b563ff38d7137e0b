package ink

import (
	"math"
	"slices"
)

// box is the part of a picture that a figure is scaled to fit.
type box struct {
	height, width int
	pen           float64   // the width of a stroke, in pixels
	ink           []float64 // an amount a pixel
}

// pasted moves the box by whole pixels to the middle of a picture, and scales its darkest ink to 255.
// A centre of mass goes nearest to the index of half the side, as in MNIST.
func (b *box) pasted(f Format) []byte {
	picture := make([]byte, f.Height*f.Width)
	var mass, momentX, momentY float64
	for y := range b.height {
		for x, amount := range b.row(y) {
			mass += amount
			momentX += amount * float64(x)
			momentY += amount * float64(y)
		}
	}
	if mass == 0 {
		return picture
	}
	left, top := (f.Width-b.width)/2, (f.Height-b.height)/2
	if !f.Boxed {
		left, top = nearest(float64(f.Width/2)-momentX/mass), nearest(float64(f.Height/2)-momentY/mass)
	}
	gain := 255 / slices.Max(b.ink)
	for y := max(0, -top); y < b.height && top+y < f.Height; y++ {
		for x, amount := range b.row(y) {
			if left+x >= 0 && left+x < f.Width {
				picture[(top+y)*f.Width+left+x] = byte(nearest(amount * gain))
			}
		}
	}
	return picture
}

func (b *box) row(y int) []float64 { return b.ink[y*b.width : (y+1)*b.width] }

// fillOutlines shades the paper that ink cuts off from the edge.
func (b *box) fillOutlines() {
	darkest := slices.Max(b.ink)
	wall, shade := darkest/4, 0.8*darkest
	outside := make([]bool, len(b.ink))
	var flood func(x, y int)
	flood = func(x, y int) {
		if i := y*b.width + x; x >= 0 && x < b.width && y >= 0 && y < b.height && !outside[i] {
			if outside[i] = true; b.ink[i] < wall {
				flood(x-1, y)
				flood(x+1, y)
				flood(x, y-1)
				flood(x, y+1)
			}
		}
	}
	for i := range max(b.width, b.height) {
		flood(i, 0)
		flood(i, b.height-1)
		flood(0, i)
		flood(b.width-1, i)
	}
	for i, out := range outside {
		if !out {
			b.ink[i] = max(b.ink[i], shade)
		}
	}
}

// nearest rounds, with the tipping point just under a half. Symmetric shapes
// land on exact halves, where rounding error would otherwise decide.
func nearest(x float64) int { return int(math.Floor(x + 0.5001)) }
