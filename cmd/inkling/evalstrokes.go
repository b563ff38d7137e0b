package main

import (
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

// throughPad returns a visitor that reads each drawing as the pad would, and counts the outcome.
func throughPad(model *recipe.Model, tally *reading.Tally) func(dataset.Drawn) {
	reader := reading.NewReader(model)
	return func(d dataset.Drawn) { tally.Add(reader.Read(d.Strokes), d.Label, 1) }
}
