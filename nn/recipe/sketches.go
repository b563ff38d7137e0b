package recipe

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/sketch"
)

// sketchStream keeps the sketches' random numbers apart from other uses of the seed.
const sketchStream = 0x736b65746368

// withSketches is some samples, and after them made-up ones.
type withSketches struct {
	nn.Samples
	pictures [][ink.Side * ink.Side]byte
	labels   []int
}

func (w *withSketches) Len() int { return w.Samples.Len() + len(w.labels) }

func (w *withSketches) Sample(i int) (pixels []byte, label int) {
	if made := i - w.Samples.Len(); made >= 0 {
		return w.pictures[made][:], w.labels[made]
	}
	return w.Samples.Sample(i)
}

// sketchesFor returns the recipe with the numbers of made-up drawings that suit
// a set: none unless it is digits, and fewer where only part of it is used.
func (r Recipe) sketchesFor(set *dataset.Set) Recipe {
	switch {
	case !isNetwork(&r) || !set.Digits || set.Height != ink.Side || set.Width != ink.Side ||
		!slices.Equal(set.Classes, DigitClasses()):
		r.Forms, r.Scribbles = 0, 0
	case r.Samples > 0 && r.Samples < set.Len():
		r.Forms, r.Scribbles = r.Forms*r.Samples/set.Len(), r.Scribbles*r.Samples/set.Len()
	}
	return r
}

// addSketches adds the recipe's made-up digits and scribbles to some samples.
func (r Recipe) addSketches(train nn.Samples) nn.Samples {
	if r.Forms+r.Scribbles == 0 {
		return train
	}
	all, random := &withSketches{Samples: train}, rand.New(rand.NewPCG(r.Seed, sketchStream))
	for i := range r.Forms {
		all.pictures, all.labels = append(all.pictures, sketch.Digit(i%10, random).Digit()), append(all.labels, i%10)
	}
	for i := range r.Scribbles {
		var drawing ink.Drawing
		if i%100 != 0 { // one in a hundred is blank
			drawing = sketch.Scribble(random)
		}
		all.pictures, all.labels = append(all.pictures, drawing.Digit()), append(all.labels, nn.NoClass)
	}
	return all
}

// trainedOn names a set, and the sketches that the recipe adds to it.
func (r Recipe) trainedOn(set *dataset.Set) string {
	name, r := set.Name, r.sketchesFor(set)
	if r.Forms > 0 {
		name += fmt.Sprintf(" + %d made-up digits", r.Forms)
	}
	if r.Scribbles > 0 {
		name += fmt.Sprintf(" + %d scribbles", r.Scribbles)
	}
	return name
}
