package dataset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestElasticOfNoStrengthChangesNothingAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{1, 1}, {3, 7}, {28, 28}, {MaxSide, 5}} {
		src, dst := make([]byte, size[0]*size[1]), make([]byte, size[0]*size[1])
		for i := range src {
			src[i] = byte(random.IntN(256))
		}
		if NewElastic(size[0], size[1], 0).Apply(dst, src, random); !slices.Equal(dst, src) {
			t.Errorf("%v: got %v, want %v", size, dst, src)
		}
		for range 50 {
			NewElastic(size[0], size[1], maxStrength).Apply(dst, src, random) // must stay inside its buffers
		}
	}
}

func TestElasticBendsAStraightLineAndChangesItsWidth(t *testing.T) {
	src, dst, random := make([]byte, 28*28), make([]byte, 28*28), rand.New(rand.NewPCG(1, 2))
	for y := 2; y < 26; y++ {
		src[y*28+13], src[y*28+14] = 200, 200
	}
	elastic := NewElastic(28, 28, 1)
	var bends, widths []float64
	for range 300 {
		if elastic.Apply(dst, src, random); slices.Max(dst) != 200 {
			t.Fatalf("the darkest ink is %d", slices.Max(dst))
		}
		row := func(y int) (centre, width float64) {
			for x, pixel := range dst[y*28:][:28] {
				centre, width = centre+float64(x)*float64(pixel)/200, width+float64(pixel)/200
			}
			return centre / width, width
		}
		top, _ := row(8)
		middle, width := row(14)
		bottom, _ := row(20)
		bends, widths = append(bends, math.Abs(middle-(top+bottom)/2)), append(widths, width)
	}
	slices.Sort(bends)
	slices.Sort(widths)
	if bends[150] < 0.4 || bends[299] > 5 || widths[30] > 1.9 || widths[270] < 2.8 {
		t.Errorf("median bend %.2f, largest %.2f; widths from %.2f to %.2f", bends[150], bends[299], widths[30], widths[270])
	}
}
