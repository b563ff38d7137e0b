package recipe

import (
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

func TestModelOfAnswersAsItsNetworkOrSaysWhyNot(t *testing.T) {
	set := &dataset.Set{Height: 2, Width: 2, Classes: []string{"a", "b"}, Pixels: []byte{255, 0, 31, 7}, Labels: []byte{0}}
	lookalike := &nn.Activation{Name: "relu", Function: nn.Tanh.Function, Slope: nn.Tanh.Slope}
	for _, c := range []struct {
		config  nn.Config
		problem string
	}{
		{nn.Config{Classes: 2, Dropout: 0.5, Seed: 1 << 60}, ""},
		{nn.Config{Classes: 2, Activation: nn.Tanh, Loss: nn.Squared, NoBiases: true, InputScale: 0.0123, InputOffset: -0.3}, ""},
		{nn.Config{Classes: 2, Activation: lookalike}, "nn.Activations.Register"},
		{nn.Config{Classes: 3}, "number of classes"},
	} {
		c.config.Height, c.config.Width, c.config.Hidden = 2, 2, []nn.Layer{nn.Conv{Size: 1, Filters: 3}, nn.Dense{Units: 5}}
		network := must(nn.New(c.config))
		model, err := ModelOf(network, set)
		if c.problem != "" || err != nil {
			if c.problem == "" || err == nil || !strings.Contains(err.Error(), c.problem) {
				t.Errorf("got %v, want %q", err, c.problem)
			}
			continue
		}
		got, want := make([]float32, 2), make([]float32, 2)
		model.Predict(set.Pixels, got)
		if network.Predict(set.Pixels, want); !slices.Equal(got, want) {
			t.Errorf("%s answers %v, and its network %v", model.Recipe.Short(), got, want)
		}
	}
}
