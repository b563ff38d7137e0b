package dataset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

// naiveWarp is warp in float64, for every pixel.
func naiveWarp(src []byte, height, width int, t affineMap) []float64 {
	at := func(x, y float64) float64 {
		if x < 0 || y < 0 || x >= float64(width) || y >= float64(height) {
			return 0
		}
		return float64(src[int(y)*width+int(x)])
	}
	dst := make([]float64, len(src))
	centreX, centreY := float64(width-1)/2, float64(height-1)/2
	for i := range dst {
		u, v := float64(i%width)-centreX-t.dx, float64(i/width)-centreY-t.dy
		determinant := t.xx*t.yy - t.xy*t.yx
		x, y := centreX+(t.yy*u-t.xy*v)/determinant, centreY+(t.xx*v-t.yx*u)/determinant
		x0, y0 := math.Floor(x), math.Floor(y)
		fx, fy := x-x0, y-y0
		dst[i] = (1-fy)*((1-fx)*at(x0, y0)+fx*at(x0+1, y0)) + fy*((1-fx)*at(x0, y0+1)+fx*at(x0+1, y0+1))
	}
	return dst
}

func TestAffineMatchesNaiveTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		height, width := rapid.IntRange(1, MaxSide).Draw(t, "height"), rapid.IntRange(1, MaxSide).Draw(t, "width")
		affine := NewAffine(height, width, rapid.Float64Range(0, 9).Draw(t, "strength"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, inked := range []int{2 * height * width, 3, 0} { // nothing may be left over from the image before
			src := make([]byte, height*width)
			for range inked {
				src[random.IntN(len(src))] = byte(random.IntN(256))
			}
			distortion := affine.draw(random.Uint64())
			dst := slices.Repeat([]byte{77}, len(src)+1)
			affine.warp(dst, src, distortion)
			for i, want := range append(naiveWarp(src, height, width, distortion), 77) {
				if math.Abs(float64(dst[i])-want) > 3 {
					t.Fatalf("pixel %d is %d, want %.1f", i, dst[i], want)
				}
			}
		}
	})
}

func TestAffineStrengthZeroCopies(t *testing.T) {
	src, _ := digitLike(1).Sample(0)
	dst := make([]byte, len(src))
	NewAffine(28, 28, 0).Apply(dst, src, rand.New(rand.NewPCG(1, 1)))
	if !slices.Equal(dst, src) {
		t.Error("the image changed")
	}
}

func TestAffineRepeatsAndAllocatesNothing(t *testing.T) {
	src, _ := digitLike(1).Sample(0)
	affine, first, second := NewAffine(28, 28, 1), make([]byte, len(src)), slices.Clone(src)
	affine.Apply(first, src, rand.New(rand.NewPCG(1, 1)))
	random := rand.New(rand.NewPCG(1, 1))
	affine.Apply(second, second, random)
	if !slices.Equal(first, second) || slices.Equal(first, src) {
		t.Error("one seed should give one distortion")
	}
	if allocations := testing.AllocsPerRun(10, func() { affine.Apply(first, src, random) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkAffine(b *testing.B) {
	set, dst := digitLike(1024), make([]byte, 28*28)
	affine, random := NewAffine(28, 28, 1), rand.New(rand.NewPCG(1, 1))
	for i := 0; b.Loop(); i++ {
		src, _ := set.Sample(i % 1024)
		affine.Apply(dst, src, random)
	}
}
