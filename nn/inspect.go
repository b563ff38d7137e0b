package nn

import (
	"cmp"
	"slices"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Inspector shows what happens inside a network. It runs the same stages, on a
// copy that joins none of them and takes errors all the way back to the pixels.
type Inspector struct {
	network *Network
	tensors []Tensor
	draws   uint64 // of noise, by Ascend
}

// Inspect returns an inspector of the weights as they are now.
func (n *Network) Inspect() *Inspector {
	c := n.config
	c.Dropout, c.open = 0, true
	i := &Inspector{network: assemble(c, n.plan), tensors: n.Tensors()}
	i.network.reserve(room{training: true})
	i.restore()
	return i
}

// restore goes back to the weights that were inspected. If those have diverged, it leaves zeros.
func (i *Inspector) restore() { _ = i.network.SetTensors(i.tensors) }

// Trace is one picture's way through a network. Values are ordered by y, x and channel.
type Trace struct {
	Input         []float32
	Layers        []LayerTrace
	Probabilities []float32

	// These come only from [Inspector.Step].
	Targets         []float32
	Loss, LossAfter float64
}

// LayerTrace is one layer's part of a [Trace].
type LayerTrace struct {
	LayerPlan
	Activation    *Activation // nil if it has none
	Sums, Outputs []float32   // z and a; a pool has no z

	// These come only from [Inspector.Step].
	Errors, Deltas  []float32 // ∂loss/∂a and ∂loss/∂z
	Weights, Biases ParameterStep
}

// ParameterStep is a tensor before and after one step, laid out as in [Network.Tensors].
type ParameterStep struct{ Before, Gradient, After []float32 }

// Forward takes a picture through the network.
func (i *Inspector) Forward(pixels []byte) Trace {
	n := i.network
	i.setInput(func(p int) float32 { return float32(pixels[p]) })
	trace := Trace{Input: n.input.unpadded(n.input.values), Probabilities: make([]float32, n.config.Classes)}
	for k, stage := range n.stages {
		stage.forward(span{to: 1})
		values := n.signals[k].unpadded(n.signals[k].values)
		if f, ok := stage.(*activation); ok {
			layer := &trace.Layers[len(trace.Layers)-1]
			layer.Activation, layer.Outputs = f.Activation, values
			continue
		}
		layer := LayerTrace{LayerPlan: n.plan[len(trace.Layers)], Outputs: values}
		if layer.Parameters > 0 {
			layer.Sums = values
		}
		trace.Layers = append(trace.Layers, layer)
	}
	n.config.Loss.probabilities(trace.Probabilities, i.outputs())
	return trace
}

// setInput loads a picture whose pixels, from 0 to 255, need not be whole.
func (i *Inspector) setInput(pixel func(int) float32) {
	in, c := i.network.input, &i.network.config
	row := in.values.Row(0)
	for p := range in.Size() {
		row[in.place(p)] = float32(pixel(p)*c.InputScale) + c.InputOffset
	}
}

func (i *Inspector) outputs() []float32 {
	return i.network.output.values.Row(0)[:i.network.config.Classes]
}

// Step takes a picture forwards and its errors back, and works out one step of
// plain gradient descent with the training's rate, targets and error rule. The
// inspector's weights are the same afterwards.
func (i *Inspector) Step(pixels []byte, label int, training Training) Trace {
	n, trace := i.network, i.Forward(pixels)
	targets := cmp.Or(training.Targets, Targets{On: 1})
	trace.Targets = slices.Repeat([]float32{targets.Off}, n.config.Classes)
	trace.Targets[label], n.verdicts[0].label = targets.On, label

	layerOf := make([]*LayerTrace, len(n.stages))
	for k, layers := 0, 0; k < len(layerOf); k++ {
		if !isActivation(n.stages[k]) {
			layers++
		}
		layerOf[k] = &trace.Layers[layers-1]
	}
	// An activation overwrites ∂a with ∂z, so look before each does.
	s := span{to: 1, lesson: &lesson{rule: training.Rule, everyError: true, beforeStage: func(k int) {
		if isActivation(n.stages[k]) {
			layerOf[k].Errors = n.signals[k].unpadded(n.signals[k].errors)
		}
	}}}
	n.judge(s, targets)
	n.backward(s)
	trace.Loss = n.verdicts[0].loss
	for k, layer := range layerOf {
		if errors := n.signals[k].unpadded(n.signals[k].errors); !isActivation(n.stages[k]) {
			if layer.Activation == nil {
				layer.Errors = errors
			}
			if layer.Sums != nil {
				layer.Deltas = errors
			}
		}
	}
	i.traceChange(&trace, training.Rate)
	i.Forward(pixels)
	n.judge(span{to: 1}, targets)
	trace.LossAfter = n.verdicts[0].loss
	i.restore()
	return trace
}

// traceChange learns twice from the last backward pass: with an optimizer that
// only writes the gradient over the weights, and then for real.
func (i *Inspector) traceChange(trace *Trace, rate float64) {
	learn := func(optimizer Optimizer) []Tensor {
		i.restore()
		u := update{optimizer: optimizer}
		u.prepare(rate, 0, 1, 1)
		i.network.learn(&u, part{0, 1})
		i.network.refresh()
		return i.network.Tensors()
	}
	gradients, after, k := learn(gradientWriter{}), learn(SGD{}), 0
	next := func() ParameterStep {
		k++
		return ParameterStep{slices.Clone(i.tensors[k-1].Values), gradients[k-1].Values, after[k-1].Values}
	}
	for l := range trace.Layers {
		if layer := &trace.Layers[l]; layer.Parameters > 0 {
			if layer.Weights = next(); !i.network.config.NoBiases {
				layer.Biases = next()
			}
		}
	}
}

type gradientWriter struct{ SGD }

func (gradientWriter) move(weights, gradient []float32, _ optimizerState, _ int, _ *kernel.Step) {
	copy(weights, gradient)
}
