package export

import (
	"strings"

	"github.com/inkling/inkling/nn"
)

// layer is one step of a network, with what it has learned.
type layer struct {
	nn.LayerPlan
	name       string // that of its tensors, such as dense2; for a pool, "pool"
	weights    nn.Tensor
	biases     []float32      // nil if the network has none
	activation *nn.Activation // nil after a pool, and where softmax follows
}

// layersOf pairs a network's plan with its tensors, which come in the same order.
func layersOf(network *nn.Network) []layer {
	config, plan, tensors := network.Config(), network.Plan(), network.Tensors()
	layers := make([]layer, len(plan))
	for i, step := range plan {
		l := &layers[i]
		if l.LayerPlan, l.name = step, step.Layer.String(); step.Parameters == 0 {
			continue
		}
		l.weights, tensors = tensors[0], tensors[1:]
		l.name, l.activation = strings.TrimSuffix(l.weights.Name, ".weights"), config.Activation
		if !config.NoBiases {
			l.biases, tensors = tensors[0].Values, tensors[1:]
		}
	}
	layers[len(layers)-1].activation = config.Loss.Output
	return layers
}
