package recipe

import (
	"errors"
	"fmt"
	"math"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

// ModelOf makes a model, which can be saved, from a copy of a network that was trained
// on a set with package nn alone. An activation or a loss of your own must be registered.
//
// The model's recipe has the keys that its answers depend on. The others are those
// of the preset plain, as a network does not know how it was trained.
func ModelOf(network *nn.Network, trainedOn *dataset.Set) (*Model, error) {
	c := network.Config()
	if trainedOn.Height != c.Height || trainedOn.Width != c.Width || len(trainedOn.Classes) != c.Classes {
		return nil, errors.New("the set does not have the network's picture size and number of classes")
	}
	if found, _ := nn.Activations.Find(c.Activation.Name); found != c.Activation {
		return nil, fmt.Errorf("the activation %q must first be added with nn.Activations.Register", c.Activation)
	}
	if found, _ := nn.Losses.Find(c.Loss.Name); found != c.Loss {
		return nil, fmt.Errorf("the loss %q must first be added with nn.Losses.Register", c.Loss)
	}
	r, err := FromValues(map[string]string{
		presetKey: "plain", "layers": nn.FormatLayers(c.Hidden), "activation": c.Activation.Name, "loss": c.Loss.Name,
		"biases": fmt.Sprint(!c.NoBiases), "input-floor": fmt.Sprint(c.InputOffset),
	})
	if err != nil {
		return nil, err
	}
	divisor := (1 - r.InputFloor) / float64(c.InputScale)
	if r.InputDivisor = math.Round(divisor); float32(r.InputScale()) != c.InputScale {
		r.InputDivisor = divisor
	}
	return NewModel(newDescription(r, describe(trainedOn)), network.Tensors())
}
