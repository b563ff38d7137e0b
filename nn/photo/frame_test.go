package photo_test

import (
	"math/rand/v2"
	"testing"

	"github.com/inkling/inkling/internal/snapshot"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/nn/photo/picturefile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sketch"
)

func TestAModelOfOtherDataReadsAPhoto(t *testing.T) {
	format := ink.Format{Height: 16, Width: 12, Frame: ink.Frame{Box: 1, Pen: 0.14, Narrowest: 0.75, Widest: 0.75, Boxed: true}}
	set, random := &dataset.Set{Height: 16, Width: 12, Classes: []string{"zero", "one", "two", "three"}}, rand.New(rand.NewPCG(1, 1))
	for i := range 1000 {
		set.Pixels, set.Labels = append(set.Pixels, format.Render(sketch.Digit(i%4, random))...), append(set.Labels, byte(i%4))
	}
	r, _ := recipe.Parse("epochs=6")
	model, _, err := recipe.Train(r.For(recipe.Data{Train: set}.Shape()), recipe.Data{Train: set, Frame: set.Frame()})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := picturefile.Upright(snapshot.Page{Width: 400, Height: 200, DigitHeight: 60, Rows: []string{"302"}}.Photo(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if rows := photo.Read(picture, model); len(rows) != 1 || rows[0].String() != "three zero two" {
		t.Errorf("read %q", photo.Lines(rows))
	}
	model.Frame.Solid = true
	if rows := photo.Read(picture, model); len(rows) != 1 || len(rows[0]) != 1 || rows[0][0].Box.Dx() < 100 {
		t.Errorf("a model of things read %q, and not the whole", photo.Lines(rows))
	}
}
