package reading_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sketch"
)

func starter(t testing.TB) *recipe.Model {
	t.Helper()
	file, err := os.Open("../../static/starter.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	model, err := modelfile.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func line(coordinates ...float64) (stroke ink.Stroke) {
	for pair := range slices.Chunk(coordinates, 2) {
		stroke = append(stroke, ink.Point{X: pair[0], Y: pair[1]})
	}
	return stroke
}

// written holds digits that are 100 high and at most 65 wide.
var written = map[rune]ink.Drawing{
	'0': {line(30, 0, 8, 16, 0, 52, 10, 90, 30, 100, 52, 84, 60, 46, 52, 12, 30, 0)},
	'1': {line(10, 24, 32, 0, 32, 100), line(6, 100, 58, 100)},
	'4': {line(8, 0, 2, 56, 56, 56), line(48, 0, 48, 100)},
	'5': {line(10, 4, 4, 44, 30, 38, 52, 52, 54, 80, 30, 100, 0, 90), line(18, 0, 64, 0)}, // its top floats
	'7': {line(0, 0, 60, 0, 22, 100), line(14, 52, 62, 50)},
}

func placed(d ink.Drawing, scale, x, y float64) ink.Drawing {
	return d.Moved(func(p ink.Point) ink.Point { return ink.Point{X: x + scale*p.X, Y: y + scale*p.Y} })
}

func write(text string, y float64) (d ink.Drawing) {
	for i, digit := range text {
		d = append(d, placed(written[digit], 1, 85*float64(i), y)...)
	}
	return d
}

func TestANumberReadsTheSameAtAnySizeInAnyStrokeOrderAndAmongTaps(t *testing.T) {
	reader := reading.NewReader(starter(t))
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[01457]{1,6}`).Draw(t, "text")
		drawing := write(text, 0)
		for range rapid.IntRange(0, 3).Draw(t, "taps") {
			x, y := rapid.Float64Range(-200, 700).Draw(t, "x"), rapid.Float64Range(-200, 300).Draw(t, "y")
			drawing = append(drawing, line(x, y, x+rapid.Float64Range(0, 8).Draw(t, "slip"), y))
		}
		drawing = rapid.Permutation(drawing).Draw(t, "order")
		scale := math.Ldexp(1, rapid.IntRange(-10, 10).Draw(t, "scale"))
		got := reader.Read(placed(drawing, scale, 0, 0))
		if got.Text != text || !got.Sure {
			t.Fatalf("read %q, sure: %v", got.Text, got.Sure)
		}
		for i, digit := range got.Digits {
			want := placed(placed(written[rune(text[i])], 1, 85*float64(i), 0), scale, 0, 0)
			if digit.Box != want.Bounds() || !slices.Equal(digit.Picture, ink.MNIST.Render(want)) {
				t.Fatalf("digit %d has the box %v, want %v", i, digit.Box, want.Bounds())
			}
		}
	})
}

func TestLayouts(t *testing.T) {
	reader := reading.NewReader(starter(t))
	for name, c := range map[string]struct {
		drawing ink.Drawing
		want    string
	}{
		"two lines":                 {append(write("70", 140), write("45", 0)...), "4570"},
		"slanted, boxes overlap":    {ink.Drawing{line(40, 0, 0, 100), line(70, 0, 30, 100)}, "11"},
		"an 8 of two rings":         {append(placed(written['0'], 0.45, 0, 0), placed(written['0'], 0.45, 0, 53)...), "8"},
		"a slashed 0":               {append(write("0", 0), line(62, -4, -2, 104)), "0"},
		"a 4 whose parts stay shy":  {ink.Drawing{line(14, 0, 2, 56, 44, 56), line(50, 8, 48, 100)}, "4"},
		"a slip far from the digit": {append(write("7", 0), line(200, 150, 215, 165)), "7"},
		"points that are no number": {append(write("7", 0), nil, line(math.NaN(), 3), line(math.Inf(1), 0)), "7"},
	} {
		if got := reader.Read(c.drawing); got.Text != c.want {
			t.Errorf("%s: read %q, want %q", name, got.Text, c.want)
		}
	}
}

func TestWhatIsNoDigitIsNotSure(t *testing.T) {
	reader := reading.NewReader(starter(t))
	if blank := reader.Read(nil); blank.Sure || blank.Text != "" {
		t.Errorf("a blank reads as %+v", blank)
	}
	for name, drawing := range map[string]ink.Drawing{
		"a dot":        {line(5, 5)},
		"a dash":       {line(0, 0, 100, 5)},
		"a star":       {line(50, 0, 80, 95, 0, 35, 100, 35, 20, 95, 50, 0)},
		"many strokes": slices.Repeat(ink.Drawing{line(0, 0, 90, 90), line(90, 0, 0, 90), line(0, 45, 90, 45)}, 1000),
	} {
		if got := reader.Read(drawing); got.Sure || len(got.Digits) != 1 || got.Text == "" {
			t.Errorf("%s: read %q, sure: %v", name, got.Text, got.Sure)
		}
	}
}

func TestEarlierDrawingsDoNotChangeAReading(t *testing.T) {
	model := starter(t)
	used := reading.NewReader(model)
	seeded.Check(t, func(t *rapid.T) {
		drawing := sketch.Scribble(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		used.Read(drawing[:len(drawing)-1])
		got, want := used.Read(drawing), reading.NewReader(model).Read(drawing)
		if got.Text != want.Text || got.Confidence != want.Confidence || got.Text == "" {
			t.Fatalf("read %q after other drawings, and %q afresh", got.Text, want.Text)
		}
	})
}

func TestRunnersUpAndTally(t *testing.T) {
	digit := reading.Digit{Probabilities: []float32{0.1, 0.4, 0.2, 0.3}}
	if got := digit.Likeliest(3); !slices.Equal(got, []int{1, 3, 2}) || reading.Sure(digit.Probabilities) {
		t.Errorf("the likeliest are %v", got)
	}
	var tally reading.Tally
	tally.Add(reading.Reading{Digits: make([]reading.Digit, 1), Text: "4"}, "4", 1)
	tally.Add(reading.Reading{Digits: make([]reading.Digit, 2), Text: "41", Sure: true}, "4", 1)
	if want := (reading.Tally{Samples: 2, Correct: 1, Split: 1, NotSure: 1}); tally != want {
		t.Errorf("got %+v", tally)
	}
}

// BenchmarkPointerMove reads six digits, of which the last keeps changing.
func BenchmarkPointerMove(b *testing.B) {
	reader, drawing := reading.NewReader(starter(b)), write("457104", 0)
	end := &drawing[len(drawing)-1][1]
	for i := 0; b.Loop(); i++ {
		end.Y = 90 + float64(i%10)
		reader.Read(drawing)
	}
}
