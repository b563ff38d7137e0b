package trainer

import (
	"bytes"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// teach fine-tunes a model file on a dataset.Set. It answers with how many of
// the set's samples were right before and after, and with the taught model's file.
func teach(t *Trainer, q *question) (any, []byte, error) {
	var own dataset.Set
	if err := q.decode(&own); err != nil {
		return nil, nil, err
	}
	model, err := q.model()
	if err != nil {
		return nil, nil, err
	}
	revision, err := t.revisionFor(model, q)
	if err != nil {
		return nil, nil, err
	}
	taught, err := model.Taught(&own, revision, q.breathe)
	if err != nil {
		return nil, nil, err
	}
	var answer bytes.Buffer
	err = modelfile.Write(&answer, taught)
	return [2]int{model.Evaluate(&own).Correct, taught.Evaluate(&own).Correct}, answer.Bytes(), err
}

// revisionFor returns the data that a model revises: the chosen data, or MNIST for a model that learned from that.
func (t *Trainer) revisionFor(model *recipe.Model, q *question) (recipe.Data, error) {
	switch data := q.held.data; {
	case data.Train != nil && (model.LearnedFrom(data) || !model.MNIST):
		return data, nil
	case !model.MNIST:
		return data, errNoData
	}
	mnist, err := t.fetchMNIST(false).wait(func(float64) error {
		q.breathe()
		return nil
	})
	if err != nil {
		return recipe.Data{}, err
	}
	return recipe.Prepare(mnist.Set, mnist.Test)
}
