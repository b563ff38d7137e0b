package sketch

import (
	"math"
	"math/rand/v2"

	"github.com/inkling/inkling/nn/ink"
)

// Scribble draws something that is not a digit. Each kind is too busy, or too
// plain, to become one by chance more than now and then.
func Scribble(random *rand.Rand) ink.Drawing {
	kinds := [...]func(hand) ink.Drawing{
		hand.tangle, hand.tangle, hand.jags, hand.sticks, hand.sticks, hand.zigzag, hand.coil,
		hand.mark, hand.mark, hand.twoDigits, hand.struckOut, hand.pieces, hand.pieces,
	}
	return kinds[random.IntN(len(kinds))](hand{random})
}

func (h hand) points(count int) (points ink.Stroke) {
	for range count {
		points = append(points, ink.Point{X: h.between(0, 100), Y: h.between(0, 100)})
	}
	return points
}

func (h hand) tangle() ink.Drawing { return ink.Drawing{smooth(h.points(h.count(6, h.count(8, 18))))} }

func (h hand) jags() ink.Drawing { return ink.Drawing{h.points(h.count(5, h.count(7, 13)))} }

func (h hand) sticks() (d ink.Drawing) {
	for range h.count(3, h.count(3, 7)) {
		d = append(d, smooth(h.points(h.count(1, 4))))
	}
	return d
}

func (h hand) zigzag() ink.Drawing {
	var points ink.Stroke
	turns, height := h.count(5, h.count(7, 20)), h.between(20, 110)
	for i := range turns {
		points = append(points, ink.Point{X: 100 * float64(i) / float64(turns), Y: height * (float64(i%2) + h.between(-0.2, 0.2))})
	}
	if h.IntN(2) == 0 {
		points = smooth(points)
	}
	return h.skewed(ink.Drawing{points}, math.Pi)
}

// coil goes round several times while it shrinks or drifts.
func (h hand) coil() ink.Drawing {
	var points ink.Stroke
	steps, shrink, drift := h.count(13, h.count(16, 32)), h.between(0.7, 1), 0.0
	if h.IntN(2) == 0 {
		shrink, drift = h.between(0, 0.4), h.between(90, 220)
	}
	for i := range steps {
		done := float64(i) / float64(steps)
		sin, cos := math.Sincos(float64(i))
		radius := 50 * (1 - shrink*done) * h.between(0.9, 1.1)
		points = append(points, ink.Point{X: radius*cos + drift*done, Y: radius * sin})
	}
	return h.skewed(ink.Drawing{smooth(points)}, math.Pi)
}

// marks are signs and letters that no digit resembles, written as forms are.
var marks = []string{
	"50,50", "0,50 50,50 100,50", "0,30 100,30 | 0,70 100,70", "0,0 100,100 | 100,0 0,100", "0,0 80,100 | 80,0 0,100",
	"0,10 50,90! 100,10", "0,100 0,0! 40,70! 80,0! 80,100", "0,0 25,100! 50,30! 75,100! 100,0", "0,100 0,0! 70,100! 70,0",
	"0,0 0,100 | 60,0 2,52! 64,100", "60,0 0,0! 0,100! 60,100 | 0,50 50,50", "0,0 0,100 | 70,0 70,100 | 0,50 70,50",
	"30,0 24,100 | 70,0 64,100 | 0,32 100,32 | 0,68 100,68", "0,100 0,0! 50,8 52,42 4,52! 60,100", "0,50 100,50 | 50,0 50,100",
}

func (h hand) mark() ink.Drawing { return h.write(marks[h.IntN(len(marks))]) }

func (h hand) twoDigits() ink.Drawing {
	gap := h.between(70, 100)
	second := Digit(h.count(2, 9), h.Rand).Moved(func(p ink.Point) ink.Point { return ink.Point{X: p.X + gap, Y: p.Y} })
	return append(Digit(h.IntN(10), h.Rand), second...)
}

func (h hand) struckOut() ink.Drawing { return append(Digit(h.IntN(10), h.Rand), h.jags()...) }

// pieces are two or three digits or marks, turned any way and dropped near each other.
func (h hand) pieces() (d ink.Drawing) {
	for range h.count(2, 3) {
		piece := Digit(h.IntN(10), h.Rand)
		if h.IntN(3) == 0 {
			piece = h.mark()
		}
		size, x, y := h.between(0.3, 1), h.between(0, 70), h.between(0, 70)
		d = append(d, h.skewed(piece, math.Pi).Moved(func(p ink.Point) ink.Point { return ink.Point{X: x + size*p.X, Y: y + size*p.Y} })...)
	}
	return d
}
