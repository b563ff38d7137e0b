package nn

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// parameters are one layer's weights and biases.
type parameters struct {
	name  string
	shape []int   // of the weights as users see them: the inputs' dimensions, then the units
	in    *signal // whose padding the rows of weights follow

	weights kernel.Matrix // inputs × units
	biases  []float32     // units; they stay zero if the network has none
	biased  bool

	weightState, biasState optimizerState
}

func (b *builder) newParameters(kind string, rows int, shape ...int) parameters {
	units := shape[len(shape)-1]
	return parameters{
		name:    fmt.Sprint(kind, len(b.network.learners)+1),
		shape:   shape,
		in:      b.last,
		weights: kernel.NewSpreadMatrix(rows, units),
		biases:  kernel.Floats(kernel.Blocks(units)),
		biased:  !b.config.NoBiases,
	}
}

func (p *parameters) units() int { return p.shape[len(p.shape)-1] }

// inputs is how many values each unit receives.
func (p *parameters) inputs() int { return product(p.shape[:len(p.shape)-1]) }

// row is the weights of the i-th input, without padding.
func (p *parameters) row(i int) []float32 { return p.weights.Row(p.in.place(i))[:p.units()] }

// Tensor is a named array in row-major order. Dense weights are inputs × units,
// with the inputs ordered by y, x and channel. Convolution weights are
// height × width × channels × filters.
type Tensor struct {
	Name   string
	Shape  []int
	Values []float32
	Bytes  []byte // in place of Values, for pixels and labels; a network has none
}

// Tensors returns a copy of the weights and biases, layer by layer.
func (n *Network) Tensors() []Tensor {
	var tensors []Tensor
	for _, l := range n.learners {
		p := l.parameters()
		values := make([]float32, 0, p.inputs()*p.units())
		for i := range p.inputs() {
			values = append(values, p.row(i)...)
		}
		if d, ok := l.(*offsetDense); ok {
			d.addPending(values)
		}
		tensors = append(tensors, Tensor{Name: p.name + ".weights", Shape: slices.Clone(p.shape), Values: values})
		if p.biased {
			tensors = append(tensors, Tensor{Name: p.name + ".biases", Shape: []int{p.units()}, Values: slices.Clone(p.biases[:p.units()])})
		}
	}
	return tensors
}

// SetTensors replaces the weights and biases with tensors as [Network.Tensors]
// gives them, in any order. If they do not fit, it changes nothing.
func (n *Network) SetTensors(tensors []Tensor) error {
	var targets, sources [][]float32
	used := 0
	for _, l := range n.learners {
		p := l.parameters()
		values, err := findTensor(tensors, p.name+".weights", p.shape...)
		if err != nil {
			return err
		}
		for i := range p.inputs() {
			targets, sources = append(targets, p.row(i)), append(sources, values[i*p.units():])
		}
		used++
		if p.biased {
			if values, err = findTensor(tensors, p.name+".biases", p.units()); err != nil {
				return err
			}
			targets, sources = append(targets, p.biases), append(sources, values)
			used++
		}
	}
	if used != len(tensors) {
		return fmt.Errorf("there are %d tensors, but the network has %d", len(tensors), used)
	}
	if i := slices.IndexFunc(tensors, func(t Tensor) bool { return !AllFinite(t.Values) }); i >= 0 {
		return fmt.Errorf("the tensor %s holds a value that is not a finite number", tensors[i].Name)
	}
	n.refresh() // so that nothing is left pending against the old weights
	for i := range targets {
		copy(targets[i], sources[i])
	}
	n.refresh()
	return nil
}

// findTensor returns the values of the tensor with a name, which must have that shape.
func findTensor(tensors []Tensor, name string, shape ...int) ([]float32, error) {
	i := slices.IndexFunc(tensors, func(t Tensor) bool { return t.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("the tensor %s is missing", name)
	}
	t := tensors[i]
	if !slices.Equal(t.Shape, shape) || len(t.Values) != product(shape) {
		return nil, fmt.Errorf("the tensor %s has shape %v and %d values, but the network needs %v", name, t.Shape, len(t.Values), shape)
	}
	return t.Values, nil
}

func product(sizes []int) int {
	n := 1
	for _, size := range sizes {
		n *= size
	}
	return n
}

// AllFinite reports whether no value is infinite or NaN.
func AllFinite(values []float32) bool {
	const exponent = 0xff << 23
	var overflow uint32
	for _, v := range values {
		overflow |= math.Float32bits(v)&exponent + 1<<23 // reaches the top bit only from the largest exponent
	}
	return overflow>>31 == 0
}

// Fingerprint is a short hash of tensors. Models with the same one have the same weights, bit for bit.
func Fingerprint(tensors []Tensor) string {
	hash := sha256.New()
	for _, t := range tensors {
		encoded := fmt.Append(make([]byte, 0, 4*len(t.Values)+64), t.Name, t.Shape)
		for _, v := range t.Values {
			encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(v))
		}
		hash.Write(encoded)
		hash.Write(t.Bytes)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
