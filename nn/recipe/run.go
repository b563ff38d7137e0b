package recipe

import (
	"errors"
	"math"
	"time"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/svm"
)

// Run is a recipe being trained. It works only inside [Run.Advance], so to
// pause or stop it, do not call that.
type Run struct {
	model            *Model
	train            nn.Samples
	validation, test nn.Samples // nil if there are none

	next     func() error // the next short piece of work; nil once done
	failure  error
	progress Progress
	points   []Point       // those that have been reported, for checkpoints
	ended    []EpochResult // likewise
	result   Result
	spent    time.Duration // in earlier calls of Advance
	resumed  time.Time     // the start of this call

	partner nn.Partner // nil if there is none
	leads   bool
	teacher *teacher     // nil unless the model is a network
	fitter  *svm.Trainer // nil unless it is a support vector classifier
}

// Start checks a recipe against the data, and prepares its run. It runs the recipe as it
// is: to suit a preset to data other than MNIST, call [Recipe.For] first.
func Start(r Recipe, data Data) (*Run, error) {
	set := data.Train
	if set == nil || set.Len() == 0 {
		return nil, errors.New("there are no samples to train on")
	}
	shape := data.Shape()
	run := &Run{resumed: time.Now(), model: &Model{Description: newDescription(r, data)}}
	err := r.Check(shape)
	if err != nil {
		return nil, err
	}
	if data.Test != nil && data.Test.Len() > 0 {
		if run.test, err = data.Test.Align(set.Height, set.Width, set.Classes); err != nil {
			return nil, err
		}
	}
	run.train, run.validation = r.split(data)
	start := run.startNetwork
	if !isNetwork(&r) {
		start = run.startSVM
	}
	if err := start(); err != nil {
		return nil, err
	}
	run.spent = time.Since(run.resumed)
	return run, nil
}

// Train runs a recipe to its end.
func Train(r Recipe, data Data) (*Model, *Result, error) {
	run, err := Start(r, data)
	if err != nil {
		return nil, nil, err
	}
	progress, err := run.Advance(math.MaxInt64)
	if err != nil {
		return nil, nil, err
	}
	return run.Model(), progress.Result, nil
}

// Model returns the model as it stands. It shares the run's weights, so use it between calls of Advance.
// It is nil until a support vector classifier is fitted.
func (r *Run) Model() *Model {
	if r.model.classifier == nil {
		return nil
	}
	return r.model
}

// Samples is how many the run has learnt from, as in [Progress].
func (r *Run) Samples() int { return r.progress.Samples }

// Advance works for about as long as the budget, and at least a little. How the
// work is cut into calls does not change the result. An error ends the run.
func (r *Run) Advance(budget time.Duration) (Progress, error) {
	r.work(budget)
	p := r.progress
	r.points, r.ended = append(r.points, p.Points...), append(r.ended, p.Ended...)
	r.progress.Points, r.progress.Ended = nil, nil
	p.Seconds = r.spent.Seconds()
	if p.Samples > 0 && p.Seconds > 0 {
		p.SamplesPerSecond = float64(p.Samples) / p.Seconds
		p.SecondsLeft = float64(p.TotalSamples-p.Samples) / p.SamplesPerSecond
	}
	return p, r.failure
}

func (r *Run) work(budget time.Duration) {
	r.resumed = time.Now()
	for r.next != nil && r.failure == nil {
		r.failure = r.next()
		if time.Since(r.resumed) >= budget {
			break
		}
	}
	r.spent += time.Since(r.resumed)
}

func (r *Run) seconds() float64 { return (r.spent + time.Since(r.resumed)).Seconds() }

// score sets the run to scoring some samples, in pieces, and then to go on with
// the score. If there are no samples, that is nil.
func (r *Run) score(samples nn.Samples, piece int, then func(*nn.Score) error) error {
	if samples == nil {
		return then(nil)
	}
	var total nn.Score
	r.next = func() (err error) {
		if total, err = r.scoreMore(total, samples, piece); err != nil || total.Samples < samples.Len() {
			return err
		}
		if math.IsNaN(total.Loss) || math.IsInf(total.Loss, 0) {
			return nn.ErrDiverged
		}
		return then(&total)
	}
	return nil
}

// finish scores the test set, which nothing before it has seen, and ends the run.
func (r *Run) finish(piece int) error {
	return r.score(r.test, piece, func(test *nn.Score) error {
		r.result.Test, r.result.Fingerprint, r.result.Seconds = test, r.model.Fingerprint(), r.seconds()
		r.progress.Result, r.progress.TotalSamples, r.next = &r.result, r.progress.Samples, nil
		return nil
	})
}
