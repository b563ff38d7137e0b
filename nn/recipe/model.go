package recipe

import "github.com/inkling/inkling/nn"

// Description is all that a model knows of itself, apart from its weights.
type Description struct {
	Recipe        Recipe
	Height, Width int
	Classes       []string
	TrainedOn     string // the name of the data
	Kernel        string // the path that it was trained on; see [nn.KernelPath]
}

// A classifier is what a recipe trains.
type classifier interface {
	Predict(pixels []byte, probabilities []float32)
	EvaluateRange(samples nn.Samples, from, to int) nn.Score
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
	network, err := nn.Restore(d.Recipe.config(d.Height, d.Width, len(d.Classes)), tensors)
	if err != nil {
		return nil, err
	}
	return &Model{d, network}, nil
}

// Predict writes the probability of each class for a picture, given row by row
// with 0 for paper and 255 for ink. It panics if the picture has the wrong size.
func (m *Model) Predict(pixels []byte, probabilities []float32) {
	m.classifier.Predict(pixels, probabilities)
}

// Evaluate scores the model on samples, whose pictures and labels must fit it.
func (m *Model) Evaluate(samples nn.Samples) nn.Score {
	return m.classifier.EvaluateRange(samples, 0, samples.Len())
}

// Tensors returns a copy of the model's weights.
func (m *Model) Tensors() []nn.Tensor { return m.classifier.Tensors() }

// Fingerprint is a short hash of the weights.
func (m *Model) Fingerprint() string { return nn.Fingerprint(m.Tensors()) }

// Network returns the model's network, or nil if it is another kind of classifier.
func (m *Model) Network() *nn.Network {
	network, _ := m.classifier.(*nn.Network)
	return network
}
