package nn

import (
	"errors"
	"fmt"
	"slices"
)

// Limits on a network. They are checked before anything is allocated.
const (
	MaxLayers        = 32 // hidden layers
	MaxParameters    = 20_000_000
	MaxWorkingMemory = 1 << 30 // bytes
	MaxSide          = 128     // pixels
	MaxClasses       = 256
)

var errTooManyLayers = fmt.Errorf("a network can have at most %d hidden layers", MaxLayers)

// LayerPlan is one layer in its place in a network.
type LayerPlan struct {
	Layer      Layer
	In, Out    Shape
	Parameters int
	Multiplies int // in a forward pass of one sample, if nothing were zero

	// Working memory in floats, beyond the layer's outputs and parameters.
	perSample, perThread int
}

// Plan lists a network's layers, the output layer last.
type Plan []LayerPlan

// LayerError says why a layer cannot stand where it is.
type LayerError struct {
	Index int // in Config.Hidden
	Layer Layer
	Cause error
}

func (e *LayerError) Error() string {
	return fmt.Sprintf("layer %d (%s) %s", e.Index+1, e.Layer, e.Cause)
}

func (e *LayerError) Unwrap() error { return e.Cause }

// Plan works out the shape and size of each layer, or why there can be no such network.
func (c Config) Plan() (Plan, error) {
	switch {
	case min(c.Height, c.Width) < 1 || max(c.Height, c.Width) > MaxSide:
		return nil, fmt.Errorf("pictures must have 1 to %d pixels a side, not %d×%d", MaxSide, c.Height, c.Width)
	case c.Classes < 2 || c.Classes > MaxClasses:
		return nil, fmt.Errorf("a network needs 2 to %d classes, not %d", MaxClasses, c.Classes)
	case len(c.Hidden) > MaxLayers:
		return nil, errTooManyLayers
	case slices.Contains(c.Hidden, nil):
		return nil, errors.New("a hidden layer is nil")
	}
	var plan Plan
	shape := Shape{c.Height, c.Width, 1}
	for i, layer := range append(slices.Clip(c.Hidden), Dense{c.Classes}) {
		p, err := layer.plan(shape)
		if err != nil {
			return nil, &LayerError{i, layer, err}
		}
		p.Layer, p.In = layer, shape
		if c.NoBiases && p.Parameters > 0 {
			p.Parameters -= p.Out.Channels
		}
		plan, shape = append(plan, p), p.Out
	}
	if n := plan.Parameters(); n > MaxParameters {
		return nil, fmt.Errorf("the network would have %d parameters, and the limit is 20 million", n)
	}
	return plan, plan.Fits(1)
}

// Parameters counts the weights and biases.
func (p Plan) Parameters() (n int) {
	for _, layer := range p {
		n += layer.Parameters
	}
	return n
}

// Multiplies counts those of a forward pass of one sample, if nothing were zero.
func (p Plan) Multiplies() (n int) {
	for _, layer := range p {
		n += layer.Multiplies
	}
	return n
}

// effort is about what a sample costs, in multiplies. Each output counts for
// some more, which in a convolution with small filters is most of the work.
func (p Plan) effort() int {
	effort := p.Multiplies()
	for _, layer := range p {
		effort += 32 * layer.Out.Size()
	}
	return effort
}

// Fits reports an error if training in batches of this size would need too much memory.
func (p Plan) Fits(batch int) error {
	if need := p.workingMemory(batch, 1); need > MaxWorkingMemory {
		return fmt.Errorf("training this network with batch %d would need %d MiB of memory, and the limit is 1 GiB", batch, need>>20)
	}
	return nil
}

// workingMemory is an upper estimate in bytes, the same on every kernel path.
func (p Plan) workingMemory(batch, threads int) int {
	const (
		signalCopies    = 5 // values and errors, before and after an activation or dropout, and a mask
		parameterCopies = 3 // the weights, and Adam's two means
	)
	floats := batch * p[0].In.widest()
	for _, layer := range p {
		floats += batch*(signalCopies*layer.Out.widest()+layer.perSample) + threads*layer.perThread
		if layer.Parameters > 0 {
			units := layer.Out.Channels
			floats += parameterCopies * (layer.Parameters / units) * (widestRow(units) + 32)
		}
	}
	return 4 * floats
}

// widest is the size with the most padding that any kernel path adds.
func (s Shape) widest() int {
	if s.Channels == 1 {
		return widestRow(s.Size() * 8)
	}
	return widestRow(s.Height * s.Width * ((s.Channels + 7) &^ 7))
}

func widestRow(n int) int { return (n + 31) &^ 31 }
