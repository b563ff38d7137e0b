package ink

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

func TestFiguresSitAsTheFrameSays(t *testing.T) {
	outline := Drawing{{{0, 0}, {40, 0}, {40, 80}, {0, 80}, {0, 0}}}
	trace := Trace{Pixels: outline.subdivided(80)[0], StrokeWidth: 1}
	for name, c := range map[string]struct {
		format Format
		want   image.Rectangle
	}{
		"filling":   {Format{20, 20, Frame{Box: 1, Pen: 0.1, Boxed: true}}, image.Rect(4, 0, 16, 20)},
		"stretched": {Format{16, 16, Frame{Box: 1, Pen: 0.1, Narrowest: 1, Widest: 1, Boxed: true}}, image.Rect(0, 0, 16, 16)},
		"wide":      {Format{40, 60, Frame{Box: 0.5, Pen: 0.1, Boxed: true}}, image.Rect(24, 10, 36, 30)},
		"solid":     {Format{20, 20, Frame{Box: 1, Pen: 0.1, Boxed: true, Solid: true}}, image.Rect(4, 0, 16, 20)},
	} {
		for _, figure := range []Figure{outline, trace} {
			picture, width := c.format.Render(figure), c.format.Width
			var box image.Rectangle
			for i, pixel := range picture {
				if pixel > 64 {
					box = box.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
				}
			}
			if middle := picture[c.format.Height/2*width+width/2]; box != c.want || (middle > 0) != c.format.Solid {
				t.Errorf("%s, %T: the ink spans %v, with %d in the middle", name, figure, box, middle)
			}
		}
	}
}

// A frame comes from a model file, and so may hold any numbers.
func TestAnyFormatGivesAPicture(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		number, side := rapid.OneOf(rapid.Float64Range(0, 1), rapid.Float64()), rapid.IntRange(1, 128)
		format := Format{side.Draw(t, "height"), side.Draw(t, "width"), Frame{
			number.Draw(t, "box"), number.Draw(t, "pen"), number.Draw(t, "narrowest"), number.Draw(t, "widest"), true, rapid.Bool().Draw(t, "solid"),
		}}
		drawing := drawings().Draw(t, "drawing")
		for _, figure := range []Figure{drawing, Trace{Pixels: drawing[0], StrokeWidth: 2}} {
			if picture := format.Render(figure); len(picture) != format.Height*format.Width || slices.Max(picture)%255 != 0 {
				t.Fatalf("%T: %d pixels, the darkest %d", figure, len(picture), slices.Max(picture))
			}
		}
	})
}
