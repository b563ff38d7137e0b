package main

import (
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/recipe"
)

func TestEveryTimedRecipeFitsMNIST(t *testing.T) {
	fragments := slices.Clone(shapes)
	for _, workload := range workloads {
		fragments = append(fragments, workload.recipe)
	}
	for _, fragment := range fragments {
		r, err := recipe.Parse(fragment)
		if err == nil {
			_, err = r.Plan(28, 28, 10)
		}
		if err != nil {
			t.Errorf("%s: %v", fragment, err)
		}
	}
}
