// Package snapshot makes up photos of digits on paper, for tests and benchmarks.
// It imports only the standard library.
package snapshot

import (
	"image"
	"math"
	"math/rand/v2"
)

// Page describes a photo. Lengths are shares of a digit's height.
type Page struct {
	Width, Height int
	Rows          []string
	DigitHeight   float64 // in pixels
	Pitch         float64 // from one digit to the next; 0 means 1
	Tilt          float64 // in radians clockwise
	Fade          float64 // of the ink, from 0 to 1
	Dim           float64 // the share of the light that is missing
	Noise         float64 // in grey levels
	Specks        int

	Shadow, Ruled, Squared, Desk, Broken, Negative bool

	// Glyph returns the ink, from 0 to 1, of the nth digit at a point whose origin is the digit's centre.
	// The default is a plain hand.
	Glyph func(digit byte, n int, x, y float64) float64
}

// paths are the digits' strokes, as x and y on a grid of 6 × 10.
var paths = [10][]float64{
	{3, 0, 1, 1, 0, 4, 0, 7, 1, 9, 3, 10, 5, 9, 6, 6, 6, 3, 5, 1, 3, 0},
	{3.5, 0, 2.5, 10},
	{0, 2, 1, 0.5, 3, 0, 5, 1, 5.5, 3, 4, 6, 0, 10, 6, 10},
	{0.5, 1, 3, 0, 5, 1, 5, 3, 2.5, 4.7, 5, 5.5, 6, 7.5, 5, 9.3, 3, 10, 0, 9},
	{1.5, 0, 0, 6, 6, 6, 4.5, 6, 4.7, 1, 4.3, 10},
	{6, 0, 1, 0, 0.5, 4.5, 3, 4, 5, 5, 6, 7, 5, 9, 3, 10, 0, 9},
	{5, 0, 2, 2, 0, 6, 0.5, 9, 3, 10, 5.5, 9, 6, 7, 4, 5.3, 2, 5.7, 0.2, 7},
	{0, 0, 6, 0, 2, 10},
	{3, 0, 0.7, 1, 0.7, 3, 5.5, 6.5, 5.5, 9, 3, 10, 0.5, 9, 0.5, 6.5, 5.3, 3, 5.3, 1, 3, 0},
	{5.5, 1, 3, 0, 1, 0.7, 0, 3, 1, 4.8, 3, 5, 5.3, 3.5, 5.5, 1, 4.5, 10},
}

func plainHand(digit byte, _ int, x, y float64) float64 {
	x, y = 10*x+3, 10*y+5
	if math.Abs(x-3) > 4 || math.Abs(y-5) > 6 {
		return 0
	}
	nearest := math.Inf(1)
	for path := paths[digit-'0']; len(path) >= 4; path = path[2:] {
		dx, dy := path[2]-path[0], path[3]-path[1]
		along := max(0, min(1, ((x-path[0])*dx+(y-path[1])*dy)/(dx*dx+dy*dy)))
		nearest = min(nearest, math.Hypot(x-path[0]-along*dx, y-path[1]-along*dy))
	}
	return ramp((0.4 - nearest) / 0.2)
}

func ramp(x float64) float64 { return max(0, min(1, x)) }

// Photo renders the page. The same page gives the same photo.
func (p Page) Photo() *image.Gray {
	if p.Glyph == nil {
		p.Glyph = plainHand
	}
	if p.Pitch == 0 {
		p.Pitch = 1
	}
	random := rand.New(rand.NewPCG(1, 2))
	photo := image.NewGray(image.Rect(0, 0, p.Width, p.Height))
	sin, cos := math.Sincos(p.Tilt)
	for i := range photo.Pix {
		x, y := float64(i%p.Width-p.Width/2), float64(i/p.Width-p.Height/2)
		u, v := cos*x+sin*y, cos*y-sin*x
		light := 235 * (1 - p.Dim) * (1 - 0.85*(1-p.Fade)*p.ink(u/p.DigitHeight, v/p.DigitHeight))
		if p.Ruled || p.Squared {
			light *= p.rule(v + 0.3*p.DigitHeight + 2e-5*u*u)
		}
		if p.Squared {
			light *= p.rule(u)
		}
		if p.Desk && (math.Abs(u) > 0.43*float64(p.Width) || math.Abs(v) > 0.43*float64(p.Height)) {
			light = 70 + 14*math.Sin(x/5+3*math.Sin(y/60)) + 8*math.Sin(x/17)
		}
		if p.Shadow {
			light *= (1 - 0.5*ramp((x+0.6*y)/(0.03*float64(p.Width)))) * (0.9 - 0.2*y/float64(p.Height))
		}
		if p.Negative {
			light = 255 - light
		}
		photo.Pix[i] = byte(255 * ramp((light+p.Noise*random.NormFloat64())/255))
	}
	for range p.Specks {
		side := 1 + random.IntN(1+int(p.DigitHeight/14))
		corner := random.IntN(p.Width-side) + p.Width*random.IntN(p.Height-side)
		for i := range side * side {
			photo.Pix[corner+i/side*p.Width+i%side] /= 3
		}
	}
	return photo
}

const rowPitch = 1.8

func (p Page) ink(x, y float64) (ink float64) {
	y += rowPitch * float64(len(p.Rows)) / 2
	row := int(math.Floor(y / rowPitch))
	if row < 0 || row >= len(p.Rows) {
		return 0
	}
	y -= rowPitch * (float64(row) + 0.5)
	if p.Broken && math.Abs(y-0.15) < 0.03 {
		return 0
	}
	digits := p.Rows[row]
	for i := range len(digits) {
		if dx := x - p.Pitch*(float64(i)-float64(len(digits)-1)/2); math.Abs(dx) < 1 {
			ink = max(ink, p.Glyph(digits[i], 100*row+i, dx, y))
		}
	}
	return ink
}

// rule returns the share of the light that the printed lines leave at a distance, in pixels, across them.
func (p Page) rule(across float64) float64 {
	return 1 - 0.3*ramp(0.7+p.DigitHeight/70-math.Abs(math.Remainder(across, rowPitch/2*p.DigitHeight)))
}
