package state

import (
	"errors"
	"strconv"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/nn/recipe"
)

// Rate returns the rate that the run has now, before its schedule scales it.
func (r *Run) Rate() float64 {
	rate := r.Recipe.Rate
	for _, change := range r.Recipe.Changes() {
		if change.Samples <= r.Progress.Samples {
			rate = change.Rate
		}
	}
	return rate
}

// RateMarks returns the changes of rate that the run has reached, placed in epochs.
func (r *Run) RateMarks() (marks []chart.Mark) {
	progress := r.Progress
	if progress.TotalSamples == 0 {
		return nil
	}
	perEpoch := progress.TotalSamples / r.Recipe.TotalEpochs()
	if len(progress.Ended) > 0 { // the total shrinks when a run stops early
		perEpoch = progress.Ended[0].Training.Samples
	}
	for _, change := range r.Recipe.Changes() {
		if change.Samples <= progress.Samples {
			marks = append(marks, chart.Mark{X: float64(change.Samples) / float64(perEpoch), Label: "rate " + RateText(change.Rate)})
		}
	}
	return marks
}

// RateText writes a rate without the noise of repeated halving.
func RateText(rate float64) string { return strconv.FormatFloat(rate, 'g', 6, 64) }

// TypeRate gives the run the rate that was typed, or says why not.
func (p *Page) TypeRate(text string) (problem string) {
	typed, err := p.Recipe.With("rate", text)
	if err == nil {
		err = p.SetRate(typed.Rate)
	}
	if bad, ok := errors.AsType[*recipe.KeyError](err); ok {
		return sentence(bad.Problem)
	} else if err != nil {
		return sentence(err.Error())
	}
	return ""
}

// Apply makes a change to the page. If the run records a new rate in it, so does the
// page's recipe, whose link then repeats the run. A recipe that has moved on is left alone.
func (p *Page) Apply(change func()) {
	run := p.Run
	before := p.Recipe
	following := run.Active() && run.asked == before
	change()
	if following && p.Recipe == before {
		p.Recipe = run.asked
	}
	p.Keep()
}
