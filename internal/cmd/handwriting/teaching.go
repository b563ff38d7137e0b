package main

import (
	"fmt"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

const samplesEach = 3

// lessonOf parts a writer's digits into the first few of each class, and the rest.
func lessonOf(hand writer, model *recipe.Model) (own *dataset.Set, rest writer) {
	own = &dataset.Set{Name: "one writer's digits", Height: model.Height, Width: model.Width, Classes: model.Classes}
	taken := map[string]int{}
	for _, d := range hand {
		if taken[d.Label]++; taken[d.Label] > samplesEach {
			rest = append(rest, d)
			continue
		}
		for class, name := range model.Classes {
			if name == d.Label {
				picture := d.Strokes.Digit()
				own.Pixels, own.Labels = append(own.Pixels, picture[:]...), append(own.Labels, byte(class))
			}
		}
	}
	return own, rest
}

func errorRate(model *recipe.Model, digits writer) float64 {
	var tally reading.Tally
	reader := reading.NewReader(model)
	for _, d := range digits {
		tally.Add(reader.Read(d.Strokes), d.Label, 1)
	}
	return float64(tally.Samples-tally.Correct) / float64(max(tally.Samples, 1))
}

func measureTeaching(model *recipe.Model, writers []writer, mnist recipe.Data) error {
	var before, after, cost, worstCost float64
	accuracy, each := model.Evaluate(mnist.Test).Accuracy(), 100/float64(len(writers))
	for _, hand := range writers {
		own, rest := lessonOf(hand, model)
		taught, err := model.Taught(own, mnist, func() {})
		if err != nil {
			return err
		}
		lost := accuracy - taught.Evaluate(mnist.Test).Accuracy()
		before, after = before+each*errorRate(model, rest), after+each*errorRate(taught, rest)
		cost, worstCost = cost+each*lost, max(worstCost, 100*lost)
	}
	fmt.Printf("quick on MNIST alone, taught %d samples a digit; the mean of %d writers\n", samplesEach, len(writers))
	fmt.Printf("  %-40s %6.2f%% before, %.2f%% after\n", "errors on the writer's other digits", before, after)
	fmt.Printf("  %-40s %6.2f points, at worst %.2f\n", "cost on MNIST", cost, worstCost)
	return nil
}
