package svm

import (
	"errors"
	"maps"
	"slices"

	"github.com/inkling/inkling/nn"
)

// State copies the solutions of the pairs that are solved. The pair in hand is not in it.
func (t *Trainer) State() []nn.Tensor {
	var rows []float32 // class, sample, and then its weights
	for class, vectors := range t.weights {
		for _, i := range slices.Sorted(maps.Keys(vectors)) {
			rows = append(append(rows, float32(class), float32(i)), vectors[i]...)
		}
	}
	width := t.config.Classes + 1
	return []nn.Tensor{
		{Name: "biases", Shape: []int{len(t.biases)}, Values: slices.Clone(t.biases)},
		{Name: "vectors", Shape: []int{len(rows) / width, width}, Values: rows},
	}
}

// SetState has a new trainer carry on from another of the same settings and samples.
func (t *Trainer) SetState(state []nn.Tensor) error {
	misfit := errors.New("its support vectors do not fit these samples")
	width := t.config.Classes + 1
	if len(state) != 2 || len(state[0].Values) > len(t.pairs) || len(state[1].Values)%width != 0 {
		return misfit
	}
	for row := range slices.Chunk(slices.Clone(state[1].Values), width) {
		class, i := int(row[0]), int(row[1])
		if class < 0 || class >= len(t.byClass) || i < 0 || i >= len(t.byClass[class]) {
			return misfit
		}
		t.weights[class][i] = row[2:]
	}
	t.biases = slices.Clone(state[0].Values)
	return nil
}
