package ink

import (
	"math"
	"slices"
)

const boxSide = 20

// box is a digit scaled to fit boxSide × boxSide, as an amount of ink a pixel.
type box [boxSide * boxSide]float64

// centred pastes the box by whole pixels so that its centre of mass is nearest
// to index Side/2, and scales its darkest ink to 255.
func (b *box) centred() (digit [Side * Side]byte) {
	var mass, momentX, momentY float64
	for i, amount := range b {
		mass += amount
		momentX += amount * float64(i%boxSide)
		momentY += amount * float64(i/boxSide)
	}
	if mass == 0 {
		return digit
	}
	left, top := offset(momentX/mass), offset(momentY/mass)
	gain := 255 / slices.Max(b[:])
	for i, amount := range b {
		x, y := left+i%boxSide, top+i/boxSide
		if x >= 0 && x < Side && y >= 0 && y < Side {
			digit[y*Side+x] = byte(nearest(amount * gain))
		}
	}
	return digit
}

func offset(centreOfMass float64) int { return nearest(Side/2 - centreOfMass) }

// nearest rounds, with the tipping point just under a half. Symmetric shapes
// land on exact halves, where rounding error would otherwise decide.
func nearest(x float64) int { return int(math.Floor(x + 0.5001)) }
