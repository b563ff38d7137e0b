package recipe

import (
	"fmt"
	"slices"
	"strings"
)

// What the presets are made for.
const mnistSamples, mnistPixels = 60_000, 28 * 28

// An adaptation finds the value that a preset's key should have on some data.
type adaptation struct {
	key   string
	value func(preset Recipe, data Shape) any // nil if the preset's will do
}

var adaptations = []adaptation{
	{"gamma", gammaFor},
	{"layers", layersFor},
	{"rate", rateFor},
	{"epochs", epochsFor},
	{"augment", augmentFor},
	{"validation", validationFor},
}

// For adapts the recipe to data of that shape. The presets are made for MNIST, so their values are
// changed where the data cannot take them, is far smaller, or is not writing. A key that differs from
// the preset is never changed, nor is one of those given, which the user set by name.
func (r Recipe) For(data Shape, given ...string) Recipe {
	preset, _ := fromPreset(r.Preset)
	for _, a := range adaptations {
		if !r.Uses(a.key) || r.Get(a.key) != preset.Get(a.key) || slices.Contains(given, a.key) {
			continue
		}
		if value := a.value(preset, data); value != nil {
			r, _ = r.With(a.key, fmt.Sprint(value))
		}
	}
	return r
}

// NoteFor says in a sentence what [Recipe.For] changes, or is empty if that is nothing.
func (r Recipe) NoteFor(data Shape, given ...string) string {
	var changes []string
	adapted := r.For(data, given...)
	for _, a := range adaptations {
		if value := adapted.Get(a.key); value != r.Get(a.key) {
			changes = append(changes, a.key+"="+value)
		}
	}
	if changes == nil {
		return ""
	}
	kind := "samples"
	if data.Solid {
		kind = "pictures of things"
	}
	if data.small() {
		kind = "few " + kind
	}
	return fmt.Sprintf("To suit these %s at %d×%d, %s runs with %s.", kind, data.Height, data.Width, r.Preset, strings.Join(changes, " and "))
}

// ours reports whether the preset is Inkling's own. The others follow a book or a library, and keep to it where they can.
func (r Recipe) ours() bool { return slices.Contains([]string{"quick", "best", "record"}, r.Preset) }

// small reports whether there are at most half as many samples as in MNIST.
func (s Shape) small() bool { return 2*s.Samples <= mnistSamples }

// gammaFor keeps the distances between pictures on MNIST's scale.
func gammaFor(preset Recipe, data Shape) any {
	if pixels := data.Height * data.Width; 2*pixels < mnistPixels || pixels > 2*mnistPixels {
		return fmt.Sprintf("%.2g", preset.Gamma*mnistPixels/float64(pixels))
	}
	return nil
}

// layersFor pools less where the filters would use up the picture, and more where the network would be too large.
func layersFor(preset Recipe, data Shape) any {
	if !preset.ours() {
		return nil
	}
	filters := 32
	if preset.Preset == "quick" {
		filters = 16
	}
	switch side := min(data.Height, data.Width); {
	case side < 6 || side < 14 && data.Height*data.Width > 512:
		return "256,128"
	case side < 14:
		return fmt.Sprintf("conv3x%d,conv3x%d,128", filters, 2*filters)
	case side < 20:
		return fmt.Sprintf("conv3x%d,pool,conv3x%d,128", filters, 2*filters)
	}
	if plan, err := preset.Plan(data.Height, data.Width, data.Classes); err != nil || plan.Fits(preset.Batch) != nil {
		return "conv5x16,pool,conv3x32,pool,conv3x64,pool,128"
	}
	return nil
}

// rateFor lowers a rate that MNIST only just bears: on other data it drives the sigmoids to their ends.
func rateFor(preset Recipe, data Shape) any {
	if preset.Preset == "sklearn" && (data.small() || data.Solid || data.Height*data.Width != mnistPixels) {
		return 0.3
	}
	return nil
}

// epochsFor shows the network about as many samples as it would see of MNIST.
func epochsFor(preset Recipe, data Shape) any {
	const most = 100
	if preset.ours() && data.small() {
		return min(preset.Epochs*mnistSamples/max(data.Samples, 1), most)
	}
	return nil
}

// augmentFor leaves things as they stand: they do not vary in the ways that handwriting does.
func augmentFor(_ Recipe, data Shape) any {
	if data.Solid {
		return "none"
	}
	return nil
}

// validationFor keeps to MNIST's share, a sixth, where the preset's number would be over a third.
func validationFor(preset Recipe, data Shape) any {
	if 3*preset.Validation > data.Samples {
		return max(data.Samples/6, min(data.Samples-1, 1))
	}
	return nil
}
