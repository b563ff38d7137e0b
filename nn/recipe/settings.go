package recipe

import (
	"fmt"

	"github.com/inkling/inkling/nn"
)

// Plan works out the network's layers for pictures of a size and a number of
// classes. If there can be no such run, a [*KeyError] names the key to change.
// A support vector classifier has no layers.
func (r Recipe) Plan(height, width, classes int) (nn.Plan, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	if _, err := (nn.Config{Height: height, Width: width, Classes: classes}).Plan(); err != nil {
		return nil, err // the data is at fault, whatever the layers
	}
	if !isNetwork(&r) {
		return nil, nil
	}
	plan, err := r.config(height, width, classes).Plan()
	switch {
	case err != nil:
		return nil, r.problem("layers", "%w", err)
	case r.Members*plan.Parameters() > nn.MaxParameters:
		return nil, r.problem("members", "together they would have %d parameters, and the limit is 20 million", r.Members*plan.Parameters())
	case plan.Fits(r.Members) != nil: // each keeps the buffers of one sample
		return nil, r.problem("members", "together they would need more memory than the limit of 1 GiB")
	case r.Members > 1 && r.Patience > 0:
		return nil, r.problem("patience", "the members of an ensemble cannot stop early, so set it to 0, or members to 1")
	case r.TargetOff >= r.TargetOn:
		return nil, r.problem("target-off", "it must be below target-on, which is %v", r.TargetOn)
	case r.Patience > 0 && r.StopOn == stopOnValidation && r.Validation == 0:
		return nil, r.problem("patience", "stopping early needs samples to watch, so set validation, or stop-on=%s", stopOnLoss)
	}
	return plan, nil
}

// Check finds, without the data itself, what would keep the recipe from starting on it.
func (r Recipe) Check(data Shape) error {
	plan, err := r.Plan(data.Height, data.Width, data.Classes)
	if err != nil {
		return err
	}
	samples := data.Samples - r.Validation
	if samples < 1 {
		return r.problem("validation", "that leaves nothing to train on, as there are %d samples", data.Samples)
	}
	if r.Samples > 0 {
		samples = min(samples, r.Samples)
	}
	if !isNetwork(&r) {
		return nil
	}
	if err := plan.Fits(min(r.Batch, samples+r.Forms+r.Scribbles)); err != nil {
		return r.problem("batch", "%w", err)
	}
	return nil
}

func (r Recipe) problem(key, format string, args ...any) error {
	return &KeyError{key, r.Get(key), fmt.Errorf(format, args...).Error()}
}

// config is the network of a checked recipe.
func (r Recipe) config(height, width, classes int) nn.Config {
	c, _ := r.settings(height, width, classes)
	return c
}

// settings puts a checked recipe in the terms of package nn: a network, and how to teach it.
func (r Recipe) settings(height, width, classes int) (nn.Config, nn.Training) {
	c := nn.Config{Height: height, Width: width, Classes: classes, NoBiases: !r.Biases, Dropout: r.Dropout, Seed: r.Seed}
	c.Hidden, _ = nn.ParseLayers(r.Layers)
	c.Activation, _ = nn.Activations.Find(r.Activation)
	c.Loss, _ = nn.Losses.Find(r.Loss)
	c.Init, _ = nn.Inits.Find(r.Init)

	t := nn.Training{
		Rate: r.Rate, Batch: r.Batch, Epochs: r.Epochs, WeightDecay: r.WeightDecay, InOrder: !r.Shuffle, Seed: r.Seed,
		Targets: nn.Targets{Off: float32(r.TargetOff), On: float32(r.TargetOn)},
		Optimizer: map[string]nn.Optimizer{
			"sgd":      nn.SGD{},
			"momentum": nn.Momentum{Beta: r.Beta1},
			"nesterov": nn.Momentum{Beta: r.Beta1, Nesterov: true},
			"adam":     nn.Adam{Beta1: r.Beta1, Beta2: r.Beta2},
		}[r.Optimizer],
	}
	t.Schedule, _ = nn.Schedules.Find(r.Schedule)
	if r.ErrorRule == "rashid" {
		t.Rule = nn.Rashid
	}

	for _, k := range keys {
		if k.apply != nil {
			k.apply(&r, &c, &t)
		}
	}
	return c, t
}

// split draws the samples to train on and to validate with. Validation is nil if the recipe has none.
func (r Recipe) split(data Data) (train, validation nn.Samples) {
	rest, held := data.training().Split(r.Validation, r.Seed)
	if r.Validation > 0 {
		validation = held
	}
	if r.Samples > 0 {
		rest = rest.Draw(r.Samples, r.Seed+1)
	}
	if data.Grouped && !r.Shuffle {
		rest = rest.Shuffled(r.Seed)
	}
	return r.sketchesFor(data.Train).addSketches(rest), validation
}
