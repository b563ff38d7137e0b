package recipe

import (
	"fmt"
	"slices"
	"strings"
)

// An adaptation finds the value that a preset's key should have on some data.
type adaptation struct {
	key   string
	value func(r Recipe, data Shape) any // nil if the preset's will do
}

// adaptations are made in this order, and each sees those before it.
var adaptations = []adaptation{
	{"layers", layersFor},
	{"validation", validationFor},
	{"epochs", epochsFor},
}

// For returns the recipe as it will run on data of that shape. The presets are made for MNIST, so keys that
// still have the preset's value are changed where the data cannot take them, or is far smaller.
// A key with any other value is never changed. Doing it twice changes nothing more.
func (r Recipe) For(data Shape) Recipe {
	preset, _ := fromPreset(r.Preset)
	for _, a := range adaptations {
		if !r.Uses(a.key) || r.Get(a.key) != preset.Get(a.key) {
			continue
		}
		if value := a.value(r, data); value != nil {
			r, _ = r.With(a.key, fmt.Sprint(value))
		}
	}
	return r
}

// NoteFor says in a sentence what [Recipe.For] changes, or is empty if that is nothing.
func (r Recipe) NoteFor(data Shape) string {
	var changes []string
	adapted := r.For(data)
	for _, a := range adaptations {
		if value := adapted.Get(a.key); value != r.Get(a.key) {
			changes = append(changes, a.key+"="+value)
		}
	}
	if changes == nil {
		return ""
	}
	return fmt.Sprintf("To suit %d samples of %d×%d, %s runs with %s.", data.Samples, data.Height, data.Width, r.Preset, strings.Join(changes, ", "))
}

// ours reports whether the preset is Inkling's own. The others follow a book or a library, and keep to it where they can.
func (r Recipe) ours() bool { return slices.Contains([]string{"quick", "best", "record"}, r.Preset) }

func layersFor(r Recipe, data Shape) any {
	side := min(data.Height, data.Width)
	switch {
	case !r.ours() || side >= 20:
		return nil
	case side < 6:
		return "256,128"
	case side < 14:
		return "conv3x16,conv3x32,128"
	}
	return "conv3x16,pool,conv3x32,128"
}

// validationFor keeps to MNIST's share, a sixth, where the preset's number would be over a third.
func validationFor(r Recipe, data Shape) any {
	if 3*r.Validation <= data.Samples {
		return nil
	}
	return max(data.Samples/6, 1)
}

func epochsFor(r Recipe, data Shape) any {
	if !r.ours() || data.Samples >= 30_000 {
		return nil
	}
	return r.Epochs * min(60_000/max(data.Samples, 1), 100)
}
