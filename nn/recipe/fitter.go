package recipe

import (
	"fmt"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/svm"
)

const (
	methodNetwork = "network"
	methodSVM     = "svm"
)

// svmConfig is the classifier of a checked recipe. An input floor would cancel out of every distance.
func (r Recipe) svmConfig(height, width, classes int) svm.Config {
	return svm.Config{Height: height, Width: width, Classes: classes, C: r.C, Gamma: r.Gamma, InputScale: r.InputScale()}
}

// startSVM sets the run to fitting a support vector classifier.
func (r *Run) startSVM() error {
	d := &r.model.Description
	trainer, err := svm.NewTrainer(d.Recipe.svmConfig(d.Height, d.Width, len(d.Classes)), r.train)
	if err != nil {
		return err
	}
	r.fitter = trainer
	_, r.progress.TotalSamples = trainer.Progress()
	r.next = func() error {
		if err := trainer.Step(); err != nil {
			return err
		}
		solved, pairs := trainer.Progress()
		if r.progress.Samples = solved; !trainer.Done() {
			r.progress.Stage = fmt.Sprintf("pair %d of %d", solved+1, pairs)
			return nil
		}
		model, err := trainer.Model()
		if err != nil {
			return err
		}
		const piece = 128
		r.model.classifier, r.progress.Stage = model, "scoring"
		r.result.Note = fmt.Sprintf("It keeps %d of the samples as support vectors.", model.SupportVectors())
		return r.score(r.validation, piece, func(validation *nn.Score) error {
			r.result.Validation = validation
			return r.finish(piece)
		})
	}
	return nil
}
