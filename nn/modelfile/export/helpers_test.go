package export

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

const height, width = 9, 12

// noise is pictures of random pixels, neither square nor of even height.
func noise(samples int) *dataset.Set {
	random := rand.New(rand.NewPCG(1, 2))
	set := &dataset.Set{Name: "noise", Height: height, Width: width, Classes: []string{"-1", "=é,", "十"}}
	for i := range samples {
		set.Labels = append(set.Labels, byte(i%3))
		for range height * width {
			set.Pixels = append(set.Pixels, byte(random.IntN(256)*random.IntN(2)))
		}
	}
	return set
}

func trained(t testing.TB, keys string) *recipe.Model {
	t.Helper()
	plan, err := recipe.Parse("preset=plain&batch=2&optimizer=adam&rate=0.01&epochs=4&" + keys)
	if err != nil {
		t.Fatal(err)
	}
	model, _, err := recipe.Train(plan, recipe.Data{Train: noise(12)})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func written(t testing.TB, format Format, model *recipe.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := format.Write(&file, model); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func predicted(model *recipe.Model, pixels []byte) []float64 {
	probabilities := make([]float32, len(model.Classes))
	model.Predict(pixels, probabilities)
	return floats(probabilities)
}

func floats[T byte | float32](values []T) (converted []float64) {
	for _, v := range values {
		converted = append(converted, float64(v))
	}
	return converted
}

func near(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 })
}

func normalised(values []float64) (shares []float64) {
	var sum float64
	for _, v := range values {
		sum += v
	}
	for _, v := range values {
		shares = append(shares, v/sum)
	}
	return shares
}

// expectSameAnswers compares another way of running a model with the model itself.
func expectSameAnswers(t *testing.T, model *recipe.Model, other func(pixels []byte) []float64) {
	t.Helper()
	for pixels := range slices.Chunk(noise(6).Pixels, height*width) {
		if got, want := other(pixels), predicted(model, pixels); !near(got, want) {
			t.Errorf("%s: got %v, want %v", model.Recipe.Short(), got, want)
		}
	}
}
