package recipe

import (
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/svm"
)

// A classifier is what a recipe trains.
type classifier interface {
	Predict(pixels []byte, probabilities []float32)
	PredictRange(samples nn.Samples, from, to int, visit func(i int, probabilities []float32))
	Tensors() []nn.Tensor
}

// Model is a trained classifier. Use it from one goroutine at a time.
type Model struct {
	Description
	classifier classifier
}

// NewModel rebuilds a model from its description and tensors.
func NewModel(d Description, tensors []nn.Tensor) (*Model, error) {
	if _, err := d.Recipe.Plan(d.Height, d.Width, len(d.Classes)); err != nil {
		return nil, err
	}
	m := &Model{Description: d}
	var err error
	switch {
	case !isNetwork(&d.Recipe):
		m.classifier, err = svm.Restore(d.Recipe.svmConfig(d.Height, d.Width, len(d.Classes)), tensors)
	case d.Recipe.Members > 1:
		m.classifier, err = restoreEnsemble(&d, tensors)
	default:
		m.classifier, err = nn.Restore(d.Recipe.config(d.Height, d.Width, len(d.Classes)), tensors)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Predict writes the probability of each class for a picture, given row by row
// with 0 for paper and 255 for ink. It panics if the picture has the wrong size.
func (m *Model) Predict(pixels []byte, probabilities []float32) {
	m.classifier.Predict(pixels, probabilities)
}

// Evaluate scores the model on samples, whose pictures and labels must fit it.
func (m *Model) Evaluate(samples nn.Samples) nn.Score {
	return m.evaluateRange(samples, 0, samples.Len())
}

// evaluateRange scores a single network by its own loss, and any other model by the cross-entropy of its answers.
func (m *Model) evaluateRange(samples nn.Samples, from, to int) (score nn.Score) {
	if network, ok := m.classifier.(*nn.Network); ok {
		return network.EvaluateRange(samples, from, to)
	}
	m.PredictRange(samples, from, to, func(i int, probabilities []float32) {
		_, label := samples.Sample(i)
		score = score.Add(nn.ScoreOf(probabilities, label))
	})
	return score
}

// Tensors returns a copy of the model's weights.
func (m *Model) Tensors() []nn.Tensor { return m.classifier.Tensors() }

// Fingerprint is a short hash of the weights.
func (m *Model) Fingerprint() string { return nn.Fingerprint(m.Tensors()) }

// Network returns the model's network, the first of an ensemble, or nil if it is another kind of classifier.
func (m *Model) Network() *nn.Network {
	if e, ok := m.classifier.(*ensemble); ok {
		return e.members[0]
	}
	network, _ := m.classifier.(*nn.Network)
	return network
}

// Networks returns every network that has a say in the model's answer: none if it is another kind of classifier.
func (m *Model) Networks() []*nn.Network {
	switch c := m.classifier.(type) {
	case *ensemble:
		return c.members[:len(c.members):len(c.members)]
	case *nn.Network:
		return []*nn.Network{c}
	}
	return nil
}

// PredictRange predicts the samples from up to, but not including, to. It is faster
// than one at a time. The probabilities last until visit returns, which must not use the model.
func (m *Model) PredictRange(samples nn.Samples, from, to int, visit func(i int, probabilities []float32)) {
	m.classifier.PredictRange(samples, from, to, visit)
}

// Size counts the numbers that the model holds, and their bytes.
func (m *Model) Size() (numbers, bytes int) {
	for _, t := range m.Tensors() {
		numbers, bytes = numbers+len(t.Values)+len(t.Bytes), bytes+4*len(t.Values)+len(t.Bytes)
	}
	return numbers, bytes
}

// Inspect returns an inspector of the weights as they are now, or nil if the model is not a network.
func (m *Model) Inspect() *nn.Inspector {
	if network := m.Network(); network != nil {
		return network.Inspect()
	}
	return nil
}

// Training is how the model's recipe teaches a network.
func (m *Model) Training() nn.Training {
	_, training := m.Recipe.settings(m.Height, m.Width, len(m.Classes))
	return training
}
