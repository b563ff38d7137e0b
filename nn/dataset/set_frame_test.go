package dataset

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/sketch"
)

func TestFrameFindsHowPicturesWereRendered(t *testing.T) {
	for name, format := range map[string]ink.Format{
		"MNIST":      ink.MNIST,
		"wide box":   {Height: 28, Width: 28, Frame: ink.Frame{Box: 24.0 / 28, Pen: 0.14, Boxed: true}},
		"stretched":  {Height: 16, Width: 16, Frame: ink.Frame{Box: 1, Pen: 0.11, Narrowest: 1, Widest: 1, Boxed: true}},
		"tiny":       {Height: 8, Width: 8, Frame: ink.Frame{Box: 1, Pen: 0.18, Boxed: true}},
		"tall, mass": {Height: 60, Width: 40, Frame: ink.Frame{Box: 0.6, Pen: 0.08}},
		"things":     {Height: 28, Width: 28, Frame: ink.Frame{Box: 1, Pen: 0.07, Boxed: true, Solid: true}},
	} {
		set, random := &Set{Height: format.Height, Width: format.Width, Labels: make([]byte, 100)}, rand.New(rand.NewPCG(1, 1))
		for i := range 100 {
			drawing := sketch.Digit(i%10, random)
			if format.Solid {
				drawing = ink.Drawing{{{}, {X: 60}, {X: 70 + float64(i), Y: 99}, {Y: 99}, {}}}
			}
			set.Pixels = append(set.Pixels, format.Render(drawing)...)
		}
		got, want := set.Frame(), format.Frame
		if math.Abs(got.Box-want.Box) > 0.03 || math.Abs(got.Pen-want.Pen) > 0.04 || got.Boxed != want.Boxed || got.Solid != want.Solid || got.Widest < want.Widest {
			t.Errorf("%s: measured %+v", name, got)
		}
	}
	if blank := (&Set{Height: 3, Width: 3, Pixels: make([]byte, 9), Labels: []byte{0}}); blank.Frame() != (ink.Frame{}) {
		t.Errorf("blank paper has the frame %+v", blank.Frame())
	}
}
