package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

var onnxFormat = checked(Format{
	Name: "onnx", Title: "ONNX", Extension: ".onnx",
	Help:  "Runs almost anywhere: it takes pixels from 0 to 255, and gives the same probabilities as here.",
	Check: checkONNX, Write: writeONNX,
})

const (
	// These versions are old enough for every runtime in use.
	onnxIRVersion, onnxOpset = 7, 12

	onnxInput, onnxOutput = "pixels", "probabilities"
	onnxDoc               = "pixels: batch x 1 x height x width, with 0 for paper and 255 for ink. probabilities: batch x classes."
)

var onnxActivations = map[*nn.Activation]string{nn.Sigmoid: "Sigmoid", nn.Tanh: "Tanh", nn.ReLU: "Relu"}

func checkONNX(m *recipe.Model) error {
	if m.Network() == nil {
		return errors.New("it is a support vector classifier, and ONNX's operator for those turns votes into probabilities by another rule; use npz")
	}
	return checkOperators(layersOf(m.Network()))
}

func checkOperators(layers []layer) error {
	for _, l := range layers {
		switch l.Layer.(type) {
		case nn.Dense, nn.Conv, nn.Pool:
		default:
			return fmt.Errorf("the layer %q is not translated to ONNX; use npz", l.Layer)
		}
		if l.activation != nil && onnxActivations[l.activation] == "" {
			return fmt.Errorf("the activation %q is a Go function, for which ONNX has no operator; use npz", l.activation)
		}
	}
	return nil
}

func writeONNX(w io.Writer, m *recipe.Model) error {
	entries, err := onnxMetadata(m.Description)
	if err != nil {
		return err
	}
	var g graph
	config := m.Network().Config()
	x := g.apply("Mul", onnxInput, g.scalar("input_scale", config.InputScale))
	if config.InputOffset != 0 {
		x = g.apply("Add", x, g.scalar("input_offset", config.InputOffset))
	}
	var answers []string
	for _, network := range m.Networks() {
		answers = append(answers, g.network(x, layersOf(network)))
	}
	if len(answers) > 1 {
		answers = []string{g.apply("Mean", answers...)}
	}
	g.node("Identity", onnxOutput, answers)

	whole := g.encoded.text(graphName, "inkling").
		nested(graphInput, batchOf(onnxInput, 1, m.Height, m.Width)).
		nested(graphOutput, batchOf(onnxOutput, len(m.Classes)))
	_, err = w.Write(message{}.number(modelIRVersion, onnxIRVersion).text(modelProducer, "Inkling").text(modelDoc, onnxDoc).
		nested(modelGraph, whole).
		nested(modelOpset, message{}.number(opsetVersion, onnxOpset)).
		nested(modelMetadata, entries...))
	return err
}

// onnxMetadata is a model file's metadata, as ONNX's pairs of strings.
func onnxMetadata(d recipe.Description) (entries []message, err error) {
	encoded, err := modelfile.EncodeDescription(d)
	if err != nil {
		return nil, err
	}
	var fields map[string]string
	err = json.Unmarshal(encoded, &fields)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		entries = append(entries, message{}.text(entryKey, key).text(entryValue, fields[key]))
	}
	return entries, err
}

// network takes x, of batch × 1 × height × width, to probabilities.
func (g *graph) network(x string, layers []layer) string {
	flat := false // whether x is batch × values
	for i, l := range layers {
		switch kind := l.Layer.(type) {
		case nn.Dense:
			if !flat {
				// Dense weights take their inputs by y, x and channel.
				x = g.apply("Flatten", g.applyWith("Transpose", []message{integers("perm", 0, 2, 3, 1)}, x))
			}
			x, flat = g.apply("Gemm", g.operands(x, l, l.weights.Values, l.weights.Shape...)...), true
		case nn.Conv:
			if flat { // a 1×1 convolution can follow a dense layer
				x, flat = g.applyWith("Unsqueeze", []message{integers("axes", 2, 3)}, x), false
			}
			operands := g.operands(x, l, filtersFirst(l.weights), kind.Filters, l.In.Channels, kind.Size, kind.Size)
			x = g.applyWith("Conv", []message{integers("kernel_shape", kind.Size, kind.Size)}, operands...)
		case nn.Pool:
			x = g.applyWith("MaxPool", []message{integers("kernel_shape", 2, 2), integers("strides", 2, 2)}, x)
		}
		if i < len(layers)-1 && l.activation != nil {
			x = g.apply(onnxActivations[l.activation], x)
		}
	}
	return g.probabilities(x, layers[len(layers)-1].activation)
}

func (g *graph) operands(x string, l layer, weights []float32, shape ...int) []string {
	operands := []string{x, g.constant(l.name+"_weights", weights, shape...)}
	if l.biases != nil {
		operands = append(operands, g.constant(l.name+"_biases", l.biases, len(l.biases)))
	}
	return operands
}

// filtersFirst reorders height × width × channels × filters as filters × channels × height × width.
func filtersFirst(weights nn.Tensor) []float32 {
	places, channels, filters := weights.Shape[0]*weights.Shape[1], weights.Shape[2], weights.Shape[3]
	reordered := make([]float32, len(weights.Values))
	for i, value := range weights.Values {
		place, channel, filter := i/filters/channels, i/filters%channels, i%filters
		reordered[(filter*channels+channel)*places+place] = value
	}
	return reordered
}

// probabilities turns the last layer's sums into numbers that add up to 1, as [nn.Loss] describes.
func (g *graph) probabilities(z string, output *nn.Activation) string {
	var a string
	switch output {
	case nil:
		return g.applyWith("Softmax", []message{integer("axis", 1)}, z)
	case nn.Sigmoid:
		// Runtimes approximate Sigmoid to about 1e-7, and where every output
		// is that small, dividing by their sum would leave only the error.
		a = g.apply("Reciprocal", g.apply("Add", g.apply("Exp", g.apply("Neg", z)), g.scalar("one", 1)))
	default:
		a = g.apply(onnxActivations[output], z)
	}
	a = g.apply("Max", a, g.scalar("least_output", nn.LeastOutput))
	return g.apply("Div", a, g.applyWith("ReduceSum", []message{integers("axes", 1)}, a))
}
