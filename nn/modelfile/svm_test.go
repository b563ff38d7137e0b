package modelfile_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

func TestASupportVectorClassifierSavesAndLoads(t *testing.T) {
	set := &dataset.Set{Height: 1, Width: 3, Classes: []string{"a", "b", "c"}, Pixels: []byte{255, 0, 9, 0, 255, 0, 7, 0, 255}, Labels: []byte{0, 1, 2}}
	r, _ := recipe.Parse("preset=svm&gamma=1")
	model, _, err := recipe.Train(r, recipe.Data{Train: set})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := modelfile.Write(&file, model); err != nil {
		t.Fatal(err)
	}
	if _, err := modelfile.Read(bytes.NewReader(file.Bytes()[:file.Len()-1])); !errors.Is(err, modelfile.ErrCutOff) {
		t.Errorf("without its last byte: %v", err)
	}
	loaded, err := modelfile.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	got, want := make([]float32, 3), make([]float32, 3)
	loaded.Predict([]byte{0, 200, 30}, got)
	model.Predict([]byte{0, 200, 30}, want)
	if !slices.Equal(got, want) || got[1] < 0.5 || loaded.Fingerprint() != model.Fingerprint() {
		t.Errorf("loaded %v, trained %v", got, want)
	}
}
