package ink

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

var seven = Drawing{{{0, 0}, {60, 0}, {20, 100}}, {{20, 50}, {60, 50}}}

func drawings() *rapid.Generator[Drawing] {
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{float64(rapid.IntRange(0, 300).Draw(t, "x")), float64(rapid.IntRange(0, 300).Draw(t, "y"))}
	})
	stroke := rapid.Map(rapid.SliceOfN(point, 1, 6), func(points []Point) Stroke { return points })
	return rapid.Map(rapid.SliceOfN(stroke, 1, 3), func(strokes []Stroke) Drawing { return strokes })
}

func (d Drawing) moved(scale, dx, dy float64) (moved Drawing) {
	for _, stroke := range d {
		var points Stroke
		for _, p := range stroke {
			points = append(points, Point{p.X*scale + dx, p.Y*scale + dy})
		}
		moved = append(moved, points)
	}
	return moved
}

func (d Drawing) subdivided(parts int) (dense Drawing) {
	for _, stroke := range d {
		points := Stroke{stroke[0]}
		for i, to := range stroke[1:] {
			for part := range parts {
				from, along := stroke[i], float64(part+1)/float64(parts)
				points = append(points, Point{from.X + along*(to.X-from.X), from.Y + along*(to.Y-from.Y)})
			}
		}
		dense = append(dense, points)
	}
	return dense
}

func TestSizePositionAndDensityChangeNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		drawing := drawings().Draw(t, "drawing")
		changed := drawing.subdivided(rapid.IntRange(1, 20).Draw(t, "parts")).moved(
			rapid.Float64Range(0.05, 50).Draw(t, "scale"),
			rapid.Float64Range(-2000, 2000).Draw(t, "dx"), rapid.Float64Range(-2000, 2000).Draw(t, "dy"))
		if drawing.Digit() != changed.Digit() {
			t.Fatal("the digits differ")
		}
	})
}

func TestDigitFollowsMNIST(t *testing.T) {
	for name, c := range map[string]struct {
		drawing       Drawing
		width, height int
	}{
		"square":     {Drawing{{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}}}, 20, 20},
		"seven":      {seven, 14, 20},
		"vertical":   {Drawing{{{5, 0}, {5, 9}}}, 4, 20},
		"horizontal": {Drawing{{{0, 5}, {9, 5}}}, 20, 4},
		"dot":        {Drawing{{{5, 5}}}, 4, 4},
	} {
		digit := c.drawing.Digit()
		var xs, ys []int
		var mass, momentX, momentY float64
		for i, pixel := range digit {
			if pixel > 0 {
				xs, ys = append(xs, i%Side), append(ys, i/Side)
			}
			mass += float64(pixel)
			momentX += float64(int(pixel) * (i % Side))
			momentY += float64(int(pixel) * (i / Side))
		}
		if width, height := slices.Max(xs)-slices.Min(xs)+1, slices.Max(ys)-slices.Min(ys)+1; width != c.width || height != c.height {
			t.Errorf("%s: the ink is %d wide and %d high", name, width, height)
		}
		if x, y := momentX/mass, momentY/mass; math.Abs(x-14) > 0.51 || math.Abs(y-14) > 0.51 {
			t.Errorf("%s: the centre of mass is at %.2f, %.2f", name, x, y)
		}
		if darkest := slices.Max(digit[:]); darkest != 255 {
			t.Errorf("%s: the darkest ink is %d", name, darkest)
		}
	}
}

func TestOddInput(t *testing.T) {
	nan, infinite := Point{math.NaN(), 1}, Point{1, math.Inf(-1)}
	for name, c := range map[string]struct {
		drawing Drawing
		want    [Side * Side]byte
	}{
		"empty":          {drawing: Drawing{{}}},
		"nothing finite": {drawing: Drawing{{nan, infinite}}},
		"some finite":    {Drawing{{nan, {0, 0}, {60, 0}, infinite, {20, 100}}, seven[1]}, seven.Digit()},
		"huge":           {seven.moved(1, -30, -50).moved(math.MaxFloat64/51, 0, 0), seven.Digit()},
		"tiny":           {seven.moved(4*math.SmallestNonzeroFloat64, 0, 0), seven.Digit()},
	} {
		if c.drawing.Digit() != c.want {
			t.Errorf("%s: wrong digit", name)
		}
	}
}

func BenchmarkDigit(b *testing.B) {
	drawing := seven.subdivided(100)
	for b.Loop() {
		drawing.Digit()
	}
}
