package nn_test

import (
	"fmt"
	"log"
	"math"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

// Four pictures of 2×2 pixels: two upright bars, and two flat ones.
var bars = &dataset.Set{
	Height: 2, Width: 2, Classes: []string{"upright", "flat"},
	Pixels: []byte{255, 0, 255, 0, 0, 255, 0, 255, 255, 255, 0, 0, 0, 0, 255, 255},
	Labels: []byte{0, 0, 1, 1},
}

func Example() {
	network, err := nn.New(nn.Config{Height: 2, Width: 2, Classes: 2, Hidden: []nn.Layer{nn.Dense{Units: 8}}})
	if err != nil {
		log.Fatal(err)
	}
	if err := network.Train(bars, nn.Training{Rate: 0.1, Epochs: 200}); err != nil {
		log.Fatal(err)
	}
	probabilities := make([]float32, 2)
	network.Predict([]byte{240, 250, 10, 0}, probabilities)
	fmt.Printf("flat: %.1f\n", probabilities[1])
	// Output: flat: 1.0
}

// Registering is needed only to name the activation in a recipe or a model file.
var softplus = nn.Activations.Register(&nn.Activation{
	Name:     "my-softplus",
	Function: func(z float32) float32 { return float32(math.Log1p(math.Exp(float64(z)))) },
	Slope:    func(z, _ float32) float32 { return float32(1 / (1 + math.Exp(-float64(z)))) },
})

func ExampleActivation() {
	network, err := nn.New(nn.Config{Height: 2, Width: 2, Classes: 2, Hidden: []nn.Layer{nn.Dense{Units: 8}}, Activation: softplus})
	if err != nil {
		log.Fatal(err)
	}
	if err := network.Train(bars, nn.Training{Rate: 0.05, Epochs: 300, Optimizer: nn.Adam{Beta1: 0.9, Beta2: 0.999}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(network.Evaluate(bars).Accuracy())
	// Output: 1
}
