package sweep

import (
	"slices"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// Outcome is how a run ended.
type Outcome struct {
	Name    string
	Data    string // what it was trained and scored on
	Recipe  recipe.Recipe
	Result  *recipe.Result // nil if it failed
	Problem string
}

// Status is "done", "diverged" or "failed".
func (o Outcome) Status() string {
	switch {
	case o.Result != nil:
		return "done"
	case strings.Contains(o.Problem, nn.ErrDiverged.Error()): // the error may have come from another process
		return "diverged"
	}
	return "failed"
}

// Point sums up the ended runs of one value.
type Point struct {
	Value            string
	Accuracies       []float64 // on the sweep's [Sweep.Set]
	Mean, Low, High  float64   // of Accuracies, if there are any
	Diverged, Failed int
}

// Points sums up the outcomes so far, with a point for each value.
func (s Sweep) Points(outcomes []Outcome) []Point {
	points := make([]Point, len(s.Values))
	for i, value := range s.Values {
		points[i].Value = value
	}
	for _, outcome := range outcomes {
		if i := slices.Index(s.Values, outcome.Recipe.Get(s.Key)); i >= 0 {
			points[i].add(outcome, s.OnTest)
		}
	}
	return points
}

func (p *Point) add(outcome Outcome, onTest bool) {
	switch outcome.Status() {
	case "diverged":
		p.Diverged++
	case "failed":
		p.Failed++
	default:
		score := outcome.Result.Validation
		if onTest {
			score = outcome.Result.Test
		}
		if score != nil {
			p.Accuracies = append(p.Accuracies, score.Accuracy())
			p.Mean += (score.Accuracy() - p.Mean) / float64(len(p.Accuracies))
			p.Low, p.High = slices.Min(p.Accuracies), slices.Max(p.Accuracies)
		}
	}
}

// Best returns the value with the highest mean validation accuracy, of those whose runs all survived.
// There is none when the test set is plotted, as choosing by it would spoil it as a test.
func (s Sweep) Best(points []Point) (best Point, ok bool) {
	for _, p := range points {
		if !s.OnTest && len(p.Accuracies) > 0 && p.Diverged+p.Failed == 0 && (!ok || p.Mean > best.Mean) {
			best, ok = p, true
		}
	}
	return best, ok
}
