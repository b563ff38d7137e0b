package recipe_test

import (
	"fmt"
	"log"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

func Example() {
	// Pictures of 2×2 pixels, of an upright bar or a flat one.
	bars := func(pixels ...byte) *dataset.Set {
		return &dataset.Set{Height: 2, Width: 2, Classes: []string{"upright", "flat"}, Pixels: pixels, Labels: []byte{0, 1}}
	}
	train, test := bars(255, 0, 255, 0, 255, 255, 0, 0), bars(200, 9, 240, 0, 230, 250, 0, 20)
	data, err := recipe.Prepare(train, test)
	if err != nil {
		log.Fatal(err)
	}
	r, err := recipe.Parse("preset=plain&layers=8&epochs=100")
	if err != nil {
		log.Fatal(err)
	}
	model, result, err := recipe.Train(r, data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Classes, result.Test.Accuracy())
	// Output: [upright flat] 1
}

func ExampleRecipe_With() {
	r, _ := recipe.Default().With("rate", "0.02")
	fmt.Println(r.Short())
	_, err := r.With("batch", "2.5")
	fmt.Println(err)
	// Output:
	// preset=quick&rate=0.02
	// batch=2.5: it must be a whole number from 1 to 1000000
}
