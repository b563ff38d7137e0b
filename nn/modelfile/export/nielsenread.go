package export

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// unknownData is what a network from the book's code was trained on, as its file does not say.
const unknownData = "unknown data"

var (
	errNotBook           = errors.New("this JSON is not a network as Nielsen's book saves it, with sizes, weights and biases")
	errTooManyLayers     = fmt.Errorf("the network is over the limit of %d hidden layers", nn.MaxLayers)
	errTooManyParameters = errors.New("the network is over the limit of 20 million parameters")
)

func readNielsen(r io.Reader) (*recipe.Model, error) {
	file, err := scanBook(r)
	if errors.Is(err, errNotBook) {
		return nil, errNotBook // no place in it is at fault
	} else if err != nil {
		return nil, err
	}
	tensors, err := file.tensors()
	if err != nil {
		return nil, err
	}
	d, err := file.describe()
	if err != nil {
		return nil, err
	}
	return recipe.NewModel(d, tensors)
}

func checkSizes(sizes []int) error {
	switch {
	case len(sizes) < 2:
		return errors.New("sizes must list at least the inputs and the outputs")
	case len(sizes) > nn.MaxLayers+2:
		return errTooManyLayers
	case sizes[len(sizes)-1] > nn.MaxClasses:
		return fmt.Errorf("the network has %d outputs, and the limit is %d classes", sizes[len(sizes)-1], nn.MaxClasses)
	}
	var parameters float64 // which cannot overflow
	for i, units := range sizes[1:] {
		if min(sizes[i], units) < 1 {
			return errors.New("sizes must all be 1 or more")
		}
		parameters += (float64(sizes[i]) + 1) * float64(units)
	}
	if parameters > nn.MaxParameters {
		return errTooManyParameters
	}
	return nil
}

// tensors turns the book's units × inputs into inputs × units.
func (f *bookFile) tensors() (tensors []nn.Tensor, err error) {
	if layers := len(f.sizes) - 1; len(f.weights) != layers || len(f.biases) != layers {
		return nil, fmt.Errorf("sizes needs %d layers, but weights has %d and biases %d", layers, len(f.weights), len(f.biases))
	}
	for i, weights := range f.weights {
		inputs, units, biases := f.sizes[i], f.sizes[i+1], f.biases[i]
		if weights.rows != units || weights.count != units*inputs || biases.count != units {
			return nil, fmt.Errorf("layer %d has %d×%d weights and %d biases, but sizes needs %d×%d and %[5]d",
				i+1, weights.rows, weights.count/max(weights.rows, 1), biases.count, units, inputs)
		}
		transposed := make([]float32, weights.count)
		for j, value := range slices.Concat(weights.blocks...) {
			transposed[j%inputs*units+j/inputs] = value
		}
		name := fmt.Sprint("dense", i+1)
		tensors = append(tensors,
			nn.Tensor{Name: name + ".weights", Shape: []int{inputs, units}, Values: transposed},
			nn.Tensor{Name: name + ".biases", Shape: []int{units}, Values: slices.Concat(biases.blocks...)})
	}
	return tensors, nil
}

// describe takes Inkling's own description if the file has one, and otherwise what the book's code implies.
func (f *bookFile) describe() (d recipe.Description, err error) {
	if f.cost != quadraticCost && f.cost != crossEntropyCost && f.cost != "" {
		return d, fmt.Errorf("the cost %.40q is not the book's %s or %s, so its outputs may not be sigmoid", f.cost, quadraticCost, crossEntropyCost)
	}
	if f.description != nil {
		if d, err = modelfile.DecodeDescription(f.description); err != nil {
			return d, fmt.Errorf("its key \"inkling\": %w", err)
		}
	} else if d, err = plainDescription(f.sizes[0], f.sizes[len(f.sizes)-1]); err != nil {
		return d, err
	}
	var hidden []nn.Layer
	for _, units := range f.sizes[1 : len(f.sizes)-1] {
		hidden = append(hidden, nn.Dense{Units: units})
	}
	d.Recipe, err = inBookTerms(d.Recipe).With("layers", nn.FormatLayers(hidden))
	return d, err
}

// plainDescription has the preset's squared loss for either cost: that is the loss with sigmoid outputs.
func plainDescription(inputs, outputs int) (d recipe.Description, err error) {
	side := int(math.Sqrt(float64(inputs)))
	if side*side != inputs {
		return d, fmt.Errorf("the network has %d inputs, which are not the pixels of a square picture", inputs)
	}
	d = recipe.Description{Height: side, Width: side, TrainedOn: unknownData}
	for class := range outputs {
		d.Classes = append(d.Classes, strconv.Itoa(class))
	}
	d.Recipe, err = recipe.Parse("preset=nielsen")
	return d, err
}
