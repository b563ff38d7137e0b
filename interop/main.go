// Interop trains a small model of each kind, and writes it into a folder in every
// format that holds it, with some pictures and Inkling's probabilities for them.
// check.py then has other tools repeat those. make interop runs both.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/inkling/inkling/internal/mnist"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/modelfile/export"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/static"
)

var cases = []struct {
	name, keys    string
	height, width int
}{
	{"dense", "preset=plain", 28, 28},
	{"linear", "preset=plain&layers=none", 28, 28},
	{"dense-tanh", "preset=plain&layers=40,20&activation=tanh&input-floor=-1&dropout=0.2", 19, 24},
	{"rashid", "preset=rashid", 28, 28},
	{"nielsen", "preset=nielsen&validation=0", 28, 28},
	{"quick", "preset=quick", 28, 28},
	{"conv-odd", "preset=quick&layers=conv4x5,pool,conv2x3,pool,9&activation=tanh&loss=squared&biases=false&input-floor=0.1", 22, 27},
	{"conv-after-dense", "preset=quick&layers=pool,conv3x2,24,conv1x12&activation=sigmoid", 27, 21},
	{"ensemble", "preset=quick&layers=conv5x4,pool,16&members=3", 28, 28},
	{"svm", "preset=svm", 28, 28},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: interop FOLDER")
	}
	if err := writeAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func writeAll(folder string) error {
	all, _, err := mnist.Load()
	if err != nil {
		return err
	}
	rest, held := all.Split(300, 1)
	train, pictures := rest.Draw(3000, 2).Copy("part of MNIST"), held.Copy("more of MNIST")
	train.Classes = []string{"zéro", "一", "2", "3", "4", "5", "6", "7", "8", `"nine", 9`}
	for _, c := range cases {
		plan, err := recipe.Parse(c.keys + "&epochs=2&forms=0")
		if err != nil {
			return err
		}
		model, _, err := recipe.Train(plan, recipe.Data{Train: cropped(train, c.height, c.width)})
		if err == nil {
			err = write(filepath.Join(folder, c.name), model, cropped(pictures, c.height, c.width))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	starter, err := modelfile.Read(bytes.NewReader(static.Starter()))
	if err != nil {
		return err
	}
	return write(filepath.Join(folder, "starter"), starter, pictures)
}

// cropped keeps the top left corner of each picture.
func cropped(set *dataset.Set, height, width int) *dataset.Set {
	corners := &dataset.Set{Name: set.Name, Height: height, Width: width, Classes: set.Classes, Labels: set.Labels}
	for i := range set.Len() {
		pixels, _ := set.Sample(i)
		for y := range height {
			corners.Pixels = append(corners.Pixels, pixels[y*set.Width:][:width]...)
		}
	}
	return corners
}

func write(stem string, model *recipe.Model, pictures *dataset.Set) error {
	for _, format := range append([]export.Format{export.ModelFile}, export.Formats...) {
		if format.Check(model) != nil {
			continue
		}
		var content bytes.Buffer
		if err := format.Write(&content, model); err != nil {
			return err
		}
		if err := os.WriteFile(stem+format.Extension, content.Bytes(), 0o666); err != nil {
			return err
		}
	}
	var probabilities [][]float32
	model.PredictRange(pictures, 0, pictures.Len(), func(_ int, p []float32) { probabilities = append(probabilities, slices.Clone(p)) })
	expected, err := json.Marshal(map[string]any{
		"pixels": pictures.Pixels, "shape": []int{pictures.Len(), model.Height, model.Width},
		"classes": model.Classes, "probabilities": probabilities,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(stem+".expected", expected, 0o666)
}
