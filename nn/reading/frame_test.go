package reading_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

func TestAModelReadsInTheFrameOfItsData(t *testing.T) {
	square, wedge := ink.Drawing{line(0, 0, 70, 0, 70, 100, 0, 100, 0, 0)}, ink.Drawing{line(0, 0, 70, 0, 55, 100, 15, 100, 0, 0)}
	beside := func(a, b ink.Drawing) ink.Drawing {
		return slices.Concat(a, b.Moved(func(p ink.Point) ink.Point { return ink.Point{X: p.X + 120, Y: p.Y} }))
	}
	for want, c := range map[string]struct {
		format   ink.Format
		examples [2]ink.Drawing
	}{
		"first second": {ink.Format{Height: 12, Width: 9, Frame: ink.Frame{Box: 1, Pen: 0.15, Boxed: true}}, [2]ink.Drawing{written['0'], written['4']}},
		"second":       {ink.Format{Height: 24, Width: 24, Frame: ink.Frame{Box: 1, Boxed: true, Solid: true}}, [2]ink.Drawing{square, beside(square, wedge)}},
	} {
		set, random := &dataset.Set{Height: c.format.Height, Width: c.format.Width, Classes: []string{"first", "second"}}, rand.New(rand.NewPCG(1, 1))
		for i := range 200 {
			shaken := c.examples[i%2].Moved(func(p ink.Point) ink.Point {
				return ink.Point{X: p.X + 4*random.Float64(), Y: p.Y + 4*random.Float64()}
			})
			set.Pixels, set.Labels = append(set.Pixels, c.format.Render(shaken)...), append(set.Labels, byte(i%2))
		}
		r, _ := recipe.Parse("preset=plain&epochs=10")
		data, err := recipe.Prepare(set, nil)
		if err != nil {
			t.Fatal(err)
		}
		model, _, err := recipe.Train(r, data)
		if err != nil {
			t.Fatal(err)
		}
		drawing := beside(c.examples[0], c.examples[1])
		if c.format.Solid {
			drawing = c.examples[1]
		}
		if got := reading.NewReader(model).Read(drawing); got.Text != want || !got.Sure {
			t.Errorf("read %q, not %q, in the frame %+v", got.Text, want, model.Frame)
		}
	}
}
