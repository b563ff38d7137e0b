package dataset

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
)

// The largest distortions at strength 1.
const (
	maxRotation = 0.17 // radians, about 10°
	maxShear    = 0.15 // columns a row
	maxScale    = 0.10
	maxAspect   = 0.08
	maxShift    = 0.05 // of the side

	// maxStrength keeps the map invertible and its reach on the sheet.
	maxStrength = 4
)

// Affine distorts images by a random rotation, shear, scale, aspect and shift.
// It holds working memory, so each goroutine needs its own.
type Affine struct {
	height, width int
	strength      float64
	source        []byte              // the image, with room to read whole words past its end
	inImage       [MaxSide / 8]uint64 // for each word of a row, the bytes that belong to the row
	sheet         *sheet
}

// NewAffine returns an Affine for images of one size, at most MaxSide a side.
// Strength 1 is the usual amount, 0 changes nothing and 4 is the most.
func NewAffine(height, width int, strength float64) *Affine {
	a := &Affine{
		height: height, width: width, strength: min(max(strength, 0), maxStrength),
		source: make([]byte, height*width+32), sheet: new(sheet),
	}
	for x := range width {
		a.inImage[x/8] |= 0xff << (x % 8 * 8)
	}
	return a
}

// Apply writes a distorted copy of src to dst, which may be src itself.
// It draws one number from random, and allocates nothing.
func (a *Affine) Apply(dst, src []byte, random *rand.Rand) {
	a.warp(dst, src, a.draw(random.Uint64()))
}

// affineMap moves a point, measured from the image's centre, to
// (xx·x + xy·y + dx, yx·x + yy·y + dy).
type affineMap struct{ xx, xy, dx, yx, yy, dy float64 }

// draw spends ten random bits on each of the six parameters.
func (a *Affine) draw(random uint64) affineMap {
	uniform := func(field int) float64 {
		return (float64(random>>(10*field)&1023) - 511.5) / 511.5 * a.strength
	}
	// The half-angle formulas give an exact rotation without a call to Sin.
	tangent := uniform(0) * maxRotation / 2
	sin, cos := 2*tangent/(1+tangent*tangent), (1-tangent*tangent)/(1+tangent*tangent)
	shear, scale, aspect := uniform(1)*maxShear, 1+uniform(2)*maxScale, uniform(3)*maxAspect
	scaleX, scaleY := scale*(1+aspect), scale
	return affineMap{
		xx: cos * scaleX, xy: (cos*shear - sin) * scaleY, dx: uniform(4) * maxShift * float64(a.width),
		yx: sin * scaleX, yy: (sin*shear + cos) * scaleY, dy: uniform(5) * maxShift * float64(a.height),
	}
}

// warp fills the part of dst that ink can reach, looking up where in src each pixel came from.
func (a *Affine) warp(dst, src []byte, t affineMap) {
	left, top, right, bottom := a.load(src)
	clear(dst[:a.height*a.width])
	if left > right {
		return
	}

	// Interpolation spreads ink up to one pixel beyond its box.
	centreX, centreY := float64(a.width-1)/2, float64(a.height-1)/2
	inkX, inkY := float64(left+right)/2-centreX, float64(top+bottom)/2-centreY
	halfWidth, halfHeight := float64(right-left)/2+1, float64(bottom-top)/2+1
	left, right = span(centreX+t.xx*inkX+t.xy*inkY+t.dx, math.Abs(t.xx)*halfWidth+math.Abs(t.xy)*halfHeight, a.width)
	top, bottom = span(centreY+t.yx*inkX+t.yy*inkY+t.dy, math.Abs(t.yx)*halfWidth+math.Abs(t.yy)*halfHeight, a.height)
	if left >= right || top >= bottom {
		return
	}
	columns := min((right-left+3)&^3, a.width) // whole groups of four are the cheapest
	left = min(left, a.width-columns)

	determinant := t.xx*t.yy - t.xy*t.yx
	x, y := (float64(left)-centreX-t.dx)/determinant, (float64(top)-centreY-t.dy)/determinant
	start := sheetPosition(margin+centreX+t.yy*x-t.xy*y, margin+centreY-t.yx*x+t.xx*y)
	across := sheetPosition(t.yy/determinant, -t.yx/determinant)
	down := sheetPosition(-t.xy/determinant, t.xx/determinant)
	a.sheet.resample(dst[top*a.width+left:], a.width, bottom-top, columns, start, across, down)
}

// span returns the range of pixels, of 0 to size, nearer than reach to centre.
func span(centre, reach float64, size int) (first, end int) {
	return max(int(math.Floor(centre-reach))+1, 0), min(int(math.Ceil(centre+reach)), size)
}

// load copies src to the sheet, 32 columns at a time, and returns the first and
// last column and row with ink. For a blank image, left is greater than right.
func (a *Affine) load(src []byte) (left, top, right, bottom int) {
	copy(a.source, src[:a.height*a.width])
	var rowInk [MaxSide]uint64
	left, right = a.width, -1
	words := binary.LittleEndian
	source, sheet, height, width := a.source, a.sheet, a.height, a.width
	for x := 0; x < width; x += 32 {
		mask := [4]uint64(a.inImage[x/8:])
		var ink0, ink1, ink2, ink3 uint64
		for y := range height {
			from := (*[32]byte)(source[y*width+x:])
			to := (*[32]byte)(sheet[uint16((margin+y)*sheetSide+margin+x):])
			w0, w1 := words.Uint64(from[0:])&mask[0], words.Uint64(from[8:])&mask[1]
			w2, w3 := words.Uint64(from[16:])&mask[2], words.Uint64(from[24:])&mask[3]
			words.PutUint64(to[0:], w0)
			words.PutUint64(to[8:], w1)
			words.PutUint64(to[16:], w2)
			words.PutUint64(to[24:], w3)
			ink0, ink1, ink2, ink3 = ink0|w0, ink1|w1, ink2|w2, ink3|w3
			rowInk[y&(MaxSide-1)] |= w0 | w1 | w2 | w3
		}
		for i, ink := range [...]uint64{ink0, ink1, ink2, ink3} {
			if ink != 0 {
				left = min(left, x+8*i+bits.TrailingZeros64(ink)/8)
				right = x + 8*i + 7 - bits.LeadingZeros64(ink)/8
			}
		}
	}
	for top < height-1 && rowInk[top] == 0 {
		top++
	}
	for bottom = height - 1; bottom > top && rowInk[bottom] == 0; {
		bottom--
	}
	return left, top, right, bottom
}
