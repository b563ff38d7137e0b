package recipe

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/ink"
)

// Description is all that a model knows of itself, apart from its weights.
type Description struct {
	Recipe        Recipe
	Height, Width int
	Classes       []string
	TrainedOn     string // the name of the data
	Kernel        string // the path that it was trained on; see [nn.KernelPath]

	DataChecksum string    // of the training data; empty if that did not come through [Prepare]
	MNIST        bool      // the training data was MNIST, built in or from a file
	Frame        ink.Frame // how the training pictures sit in their frame
}

func newDescription(r Recipe, data Data) Description {
	set := data.Train
	return Description{
		Recipe: r, Height: set.Height, Width: set.Width, Classes: set.Classes, TrainedOn: r.trainedOn(set), Kernel: nn.KernelPath(),
		DataChecksum: data.Checksum, MNIST: data.MNIST || set.Digits, Frame: data.Frame,
	}
}

// Format is the form of the pictures that the model takes. It renders strokes for the model.
func (d *Description) Format() ink.Format {
	return ink.Format{Height: d.Height, Width: d.Width, Frame: d.Frame}
}

// ReadsDigits reports whether the model's classes are handwritten digits, as far as its data shows.
// Some files number them from 1 to 10.
func (d *Description) ReadsDigits() bool {
	return !d.Frame.Solid && len(d.Classes) <= 10 && !slices.ContainsFunc(d.Classes, func(class string) bool {
		return class != "10" && (len(class) != 1 || class < "0" || class > "9")
	})
}

// Noun is the word for one thing that the model reads: digit, character or picture.
func (d *Description) Noun() string {
	switch {
	case d.ReadsDigits():
		return "digit"
	case d.Frame.Solid:
		return "picture"
	}
	return "character"
}

// Separator goes between the names of classes that are read in a row: nothing, unless they would run together.
func (d *Description) Separator() string {
	if slices.ContainsFunc(d.Classes, func(class string) bool { return utf8.RuneCountInString(class) > 1 }) {
		return " "
	}
	return ""
}

// DigitClasses are the classes of MNIST.
func DigitClasses() []string { return strings.Split("0123456789", "") }

// Fits says why the model cannot be scored on some data, if it cannot. Fashion-MNIST has the
// size and the labels of MNIST, so it also looks at what the pictures are of.
func (d *Description) Fits(data Data) error {
	set, kinds := data.Train, map[bool]string{false: "writing", true: "things"}
	unknown := slices.IndexFunc(set.Classes, func(class string) bool { return !slices.Contains(d.Classes, class) })
	switch {
	case d.Height != set.Height || d.Width != set.Width:
		return fmt.Errorf("this model takes pictures of %d×%d, and those of %s are %d×%d", d.Height, d.Width, set.Name, set.Height, set.Width)
	case d.Frame.Solid != data.Frame.Solid:
		return fmt.Errorf("this model learned from pictures of %s, and %s has pictures of %s", kinds[d.Frame.Solid], set.Name, kinds[data.Frame.Solid])
	case unknown >= 0:
		return fmt.Errorf("this model does not know the class %q of %s", set.Classes[unknown], set.Name)
	}
	return nil
}

// LearnedFrom reports whether the model was trained on this data.
func (d *Description) LearnedFrom(data Data) bool {
	if data.Train.Digits {
		return d.MNIST
	}
	return !d.MNIST && d.DataChecksum == data.Checksum
}
