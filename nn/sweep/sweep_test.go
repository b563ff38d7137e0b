package sweep_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

var mnist = recipe.Shape{Height: 28, Width: 28, Classes: 10, Samples: 60_000}

func TestRuns(t *testing.T) {
	base, _ := recipe.Parse("preset=plain&seed=5")
	for _, c := range []struct {
		key, values string
		repeats     int
		want        string
	}{
		{"Rate", "0.10, 2e-1,", 2, "[0.1@5 0.1@6 0.2@5 0.2@6]"},
		{"layers", "30,100", 1, "[30@5 100@5]"},
		{"layers", "30,100; conv5x8,pool/none", 1, "[30,100@5 conv5x8,pool@5 none@5]"},
		{"preset", "rashid nielsen", 1, "[rashid@5 nielsen@5]"},
		{"layers", "conv5x8,pool,64", 1, "put a slash"},
		{"layers", "30/conv9x1,conv9x1,conv9x1,conv9x1", 1, "layers=conv9x1"},
		{"validation", "10,60000", 1, "nothing to train on"},
		{"rate", "0.1,0.2,0.3", 167, "501 runs, and the limit is 500"},
		{"rate", "0.1,0.2", math.MaxInt, "from 1 to 500"},
		{"rate", "0.1,0.10", 1, "twice"},
		{"rate", " ", 1, "no values"},
		{"seed", "1,2", 2, "just 1"},
		{"speed", "1", 1, "no such key"},
	} {
		s, err := sweep.New(base, c.key, c.values, c.repeats)
		var runs []recipe.Recipe
		if err == nil {
			runs, err = s.Runs(mnist)
		}
		var got []string
		for _, r := range runs {
			if got = append(got, fmt.Sprint(r.Get(s.Key), "@", r.Seed)); r.Validation != 10_000 {
				t.Errorf("%s holds out %d", r.Short(), r.Validation)
			}
		}
		if !strings.Contains(fmt.Sprint(got, err), c.want) {
			t.Errorf("%s=%s: got %v, %v, want %s", c.key, c.values, got, err, c.want)
		}
	}
}

func TestTheClassicsTrainOnEverySample(t *testing.T) {
	for _, classic := range sweep.Classics() {
		if runs, err := classic.Runs(mnist); err != nil || runs[0].Validation != 0 || classic.Set() != "test" || !classic.IsClassic() {
			t.Errorf("%s: %v, %v", classic.Name, runs, err)
		}
	}
}

func TestRankingIsByValidation(t *testing.T) {
	s, _ := sweep.New(recipe.Default(), "rate", "1,2,3", 2)
	outcome := func(rate string, validation, test int) sweep.Outcome {
		r, _ := s.Base.With("rate", rate)
		return sweep.Outcome{Recipe: r, Result: &recipe.Result{
			Validation: &nn.Score{Samples: 8, Correct: validation}, Test: &nn.Score{Samples: 8, Correct: test},
		}}
	}
	diverged := sweep.Outcome{Recipe: outcome("3", 0, 0).Recipe, Problem: nn.ErrDiverged.Error()}
	points := s.Points([]sweep.Outcome{outcome("1", 4, 8), outcome("2", 7, 1), outcome("2", 5, 1), outcome("3", 8, 8), diverged})
	if best, _ := s.Best(points); best.Value != "2" || best.Mean != 0.75 || best.Low != 0.625 || best.High != 0.875 || points[2].Diverged != 1 {
		t.Errorf("the best of %+v is %+v", points, best)
	}
}

func TestAKeptKeyHoldsUnderEveryPreset(t *testing.T) {
	s, _ := sweep.New(recipe.Default(), "preset", "best,nielsen", 1)
	s.Kept = []string{"epochs"} // 1, as in the default preset
	if runs, err := s.Runs(mnist); err != nil || runs[0].Epochs != 1 || runs[1].Epochs != 1 || runs[1].Rate != 3 {
		t.Errorf("got %v, %v", runs, err)
	}
}
