package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

var nielsenFormat = checked(Format{
	Name: "nielsen", Title: "Nielsen's JSON", Extension: ".json",
	Help:  "For network2.load in Michael Nielsen's book, where it makes the same guesses, with sigmoid outputs. It also loads here.",
	Check: checkNielsen, Write: writeNielsen,
})

const (
	bookDivisor                     = 256 // the book's data holds pixel/256
	quadraticCost, crossEntropyCost = "QuadraticCost", "CrossEntropyCost"
)

// bookNetwork is what network2.py saves. Every layer computes a = σ(w·a + b), whatever the cost.
type bookNetwork struct {
	Sizes   []int         `json:"sizes"`
	Weights [][][]float32 `json:"weights"` // layer × unit × input
	Biases  [][][]float32 `json:"biases"`  // layer × unit × 1
	Cost    string        `json:"cost"`

	// Description, which the book's code ignores, brings the class names and a softmax back to Inkling.
	Description json.RawMessage `json:"inkling"`
}

func checkNielsen(m *recipe.Model) error {
	switch networks := m.Networks(); {
	case len(networks) == 0:
		return errors.New("it is a support vector classifier, not a network; use npz")
	case len(networks) > 1:
		return fmt.Errorf("it is %d networks that answer together, and the book's code runs one; use ONNX or npz", len(networks))
	}
	layers := layersOf(m.Network())
	for i, l := range layers {
		_, dense := l.Layer.(nn.Dense)
		hidden := i < len(layers)-1
		switch {
		case !dense:
			return fmt.Errorf("it has the layer %s, and the book's code has only dense layers; use ONNX or npz", l.Layer)
		case l.activation != nil && l.activation != nn.Sigmoid && (l.activation != nn.Tanh || !hidden):
			return fmt.Errorf("it has %s units, which the book's sigmoid units cannot imitate; train with sigmoid or tanh, or use ONNX or npz", l.activation)
		}
	}
	return nil
}

func writeNielsen(w io.Writer, m *recipe.Model) error {
	config := m.Network().Config()
	book := bookNetwork{Sizes: []int{m.Height * m.Width}, Cost: quadraticCost}
	if config.Loss.Output == nil {
		book.Cost = crossEntropyCost
	}
	// Each layer's input here is scale·a + offset, where a is its input in the book.
	scale, offset := bookDivisor*m.Recipe.InputScale(), m.Recipe.InputFloor
	for _, l := range layersOf(m.Network()) {
		if l.activation == nn.Tanh { // tanh(z) = 2·σ(2z) − 1
			book.add(l, 2, scale, offset)
			scale, offset = 2, -1
		} else {
			book.add(l, 1, scale, offset)
			scale, offset = 1, 0
		}
	}
	d := m.Description
	d.Recipe = inBookTerms(d.Recipe)
	var err error
	if book.Description, err = modelfile.EncodeDescription(d); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(book)
}

// add appends a layer whose sums are gain·(w·(scale·a + offset) + b).
func (n *bookNetwork) add(l layer, gain, scale, offset float64) {
	inputs, units := l.In.Size(), l.Out.Size()
	weights, biases := make([][]float32, units), make([][]float32, units)
	for unit := range units {
		var bias float64
		if l.biases != nil {
			bias = float64(l.biases[unit])
		}
		weights[unit] = make([]float32, inputs)
		for input := range inputs {
			weight := float64(l.weights.Values[input*units+unit])
			weights[unit][input] = float32(gain * scale * weight)
			bias += offset * weight
		}
		biases[unit] = []float32{float32(gain * bias)}
	}
	n.Sizes, n.Weights, n.Biases = append(n.Sizes, units), append(n.Weights, weights), append(n.Biases, biases)
}

// inBookTerms gives a recipe the units and inputs that the book's weights are meant for.
func inBookTerms(r recipe.Recipe) recipe.Recipe {
	r.Activation, r.Biases, r.Members = nn.Sigmoid.Name, true, 1
	r.InputDivisor, r.InputFloor = bookDivisor, 0
	return r
}
