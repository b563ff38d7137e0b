package modelfile_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// A file holds only an activation's name, so the program that loads it must register it too.
var softsign = nn.Activations.Register(&nn.Activation{
	Name:     "my-softsign",
	Function: func(z float32) float32 { return z / (1 + max(z, -z)) },
	Slope:    func(_, a float32) float32 { return (1 - max(a, -a)) * (1 - max(a, -a)) },
})

// Train a network with an activation of your own, save it, and load it again.
func Example() {
	bars := &dataset.Set{
		Name: "bars", Height: 2, Width: 2, Classes: []string{"upright", "flat"},
		Pixels: []byte{255, 0, 255, 0, 255, 255, 0, 0}, Labels: []byte{0, 1},
	}
	network, err := nn.New(nn.Config{Height: 2, Width: 2, Classes: 2, Hidden: []nn.Layer{nn.Dense{Units: 8}}, Activation: softsign})
	if err != nil {
		log.Fatal(err)
	}
	if err := network.Train(bars, nn.Training{Rate: 0.1, Epochs: 100}); err != nil {
		log.Fatal(err)
	}

	model, err := recipe.ModelOf(network, bars)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := modelfile.Write(&file, model); err != nil {
		log.Fatal(err)
	}

	loaded, err := modelfile.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Recipe.Short(), loaded.Classes, loaded.Evaluate(bars).Accuracy())
	// Output: preset=plain&layers=8&activation=my-softsign [upright flat] 1
}
