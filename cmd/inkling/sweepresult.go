package main

import (
	"fmt"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// sweepResult is one run of a sweep. Its own fields hide those of the same name in trainResult, which a failed run lacks.
type sweepResult struct {
	Status       string   `json:"status"`
	Error        string   `json:"error,omitempty"`
	TestAccuracy *float64 `json:"test_accuracy"`
	*trainResult
	Recipe recipe.Recipe `json:"recipe"`
	name   string
}

func newSweepResult(o sweep.Outcome, data recipe.Data) sweepResult {
	line := sweepResult{Status: o.Status(), Error: o.Problem, Recipe: o.Recipe, name: o.Name}
	if o.Result != nil {
		result := newTrainResult(o.Recipe, data, o.Result)
		line.trainResult, line.TestAccuracy = &result, &result.TestAccuracy
	}
	return line
}

func (r sweepResult) String() string {
	if r.trainResult == nil {
		return fmt.Sprintf("%s, seed %d: %s", r.name, r.Recipe.Seed, r.Error)
	}
	return fmt.Sprintf("%s, seed %d: test %.2f%%%s; %.1f s", r.name, r.Recipe.Seed, 100**r.TestAccuracy, r.clause(), r.Seconds)
}

func summarise(env *environment, plan sweep.Sweep, points []sweep.Point) {
	for _, p := range points {
		if len(p.Accuracies) > 1 {
			env.note("%s=%s: mean %s accuracy %.2f%%, from %.2f%% to %.2f%% in %d runs",
				plan.Key, p.Value, plan.Set(), 100*p.Mean, 100*p.Low, 100*p.High, len(p.Accuracies))
		}
	}
	if best, ok := plan.Best(points); ok {
		env.note("Best by validation: %s=%s, with %.2f%%.", plan.Key, best.Value, 100*best.Mean)
	} else if plan.OnTest {
		env.note("This repeats a published experiment, so it shows the test set. To choose a value, add --validation 10000.")
	}
}
