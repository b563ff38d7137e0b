package main

import (
	"fmt"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// validation is the part of a result that exists only with a validation set.
type validation struct {
	Accuracy float64 `json:"validation_accuracy"`
	Correct  int     `json:"validation_correct"`
	Samples  int     `json:"validation_samples"`
}

func newValidation(score *nn.Score) *validation {
	if score == nil {
		return nil
	}
	return &validation{score.Accuracy(), score.Correct, score.Samples}
}

func (v *validation) clause() string {
	if v == nil {
		return ""
	}
	return fmt.Sprintf(", validation %.2f%% (%d of %d)", 100*v.Accuracy, v.Correct, v.Samples)
}

type epochResult struct {
	Epoch            int     `json:"epoch"`
	TrainingLoss     float64 `json:"training_loss"`
	TrainingAccuracy float64 `json:"training_accuracy"`
	*validation
	SamplesPerSecond float64 `json:"samples_per_second"`
}

func newEpochResult(epoch recipe.EpochResult) epochResult {
	return epochResult{
		Epoch: epoch.Epoch, TrainingLoss: epoch.Training.Loss, TrainingAccuracy: epoch.Training.Accuracy(),
		validation: newValidation(epoch.Validation), SamplesPerSecond: epoch.SamplesPerSecond,
	}
}

func (r epochResult) String() string {
	return fmt.Sprintf("Epoch %d: loss %.4f, training %.2f%%%s, %.0f samples/s",
		r.Epoch, r.TrainingLoss, 100*r.TrainingAccuracy, r.clause(), r.SamplesPerSecond)
}

type trainResult struct {
	TestAccuracy float64 `json:"test_accuracy"`
	TestCorrect  int     `json:"test_correct"`
	TestSamples  int     `json:"test_samples"`
	TestSet      string  `json:"test_set"`
	TestRepeated int     `json:"test_repeated"` // left out of the score, as they are trained on too
	*validation
	Seconds     float64       `json:"seconds"`
	Fingerprint string        `json:"fingerprint"`
	Kernel      string        `json:"kernel"`
	TrainedOn   string        `json:"trained_on"`
	Note        string        `json:"note,omitempty"`
	Recipe      recipe.Recipe `json:"recipe"`
}

func newTrainResult(r recipe.Recipe, data recipe.Data, result *recipe.Result) trainResult {
	return trainResult{
		TestAccuracy: result.Test.Accuracy(), TestCorrect: result.Test.Correct, TestSamples: result.Test.Samples,
		TestSet: data.Test.Name, TestRepeated: data.Repeated, validation: newValidation(result.Validation),
		Seconds: result.Seconds, Fingerprint: result.Fingerprint,
		Kernel: nn.KernelPath(), TrainedOn: data.Train.Name, Recipe: r, Note: result.Note,
	}
}

func (r trainResult) String() string {
	return fmt.Sprintf("Test accuracy %.2f%% (%d of %d) on %s%s; %.1f s; fingerprint %s",
		100*r.TestAccuracy, r.TestCorrect, r.TestSamples, r.TestSet, r.clause(), r.Seconds, r.Fingerprint)
}
