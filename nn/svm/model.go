package svm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/internal/kernel"
)

// MaxVectorBytes limits the pixels of a model's support vectors.
const MaxVectorBytes = 64 << 20

// Model is a trained classifier. Use it from one goroutine at a time.
type Model struct {
	config  Config
	vectors []byte    // support vector × pixel
	labels  []byte    // for each support vector
	weights []float32 // support vector × the other classes
	biases  []float32 // for each pair

	pairs    []pair
	rows     kernel.Sparse // the support vectors, as the kernel takes them
	machines kernel.Sparse // pair × support vector: the weights
	one      *workspace    // for a single picture
	many     *workspace    // for a full panel; made when first needed
	votes    []int
	support  []float64
}

type workspace struct {
	panel
	scratch  kernel.Matrix // picture × pixel
	likeness kernel.Matrix // support vector × picture
	answers  kernel.Matrix // pair × picture, without the biases
}

func (m *Model) newWorkspace(width int) *workspace {
	pixels := m.config.Height * m.config.Width
	return &workspace{
		newPanel(pixels, width), kernel.NewMatrix(width, pixels+1),
		kernel.NewMatrix(len(m.labels), width), kernel.NewMatrix(len(m.pairs), width),
	}
}

// Tensors returns the model's support vectors with their labels and weights, and its biases.
func (m *Model) Tensors() []nn.Tensor {
	c, count := m.config, len(m.labels)
	return []nn.Tensor{
		{Name: "svm.weights", Shape: []int{count, c.Classes - 1}, Values: slices.Clone(m.weights)},
		{Name: "svm.biases", Shape: []int{len(m.biases)}, Values: slices.Clone(m.biases)},
		{Name: "svm.labels", Shape: []int{count}, Bytes: slices.Clone(m.labels)},
		{Name: "svm.vectors", Shape: []int{count, c.Height, c.Width}, Bytes: slices.Clone(m.vectors)},
	}
}

// Restore rebuilds a model from what [Model.Tensors] gave.
func Restore(c Config, tensors []nn.Tensor) (*Model, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	named := map[string]nn.Tensor{}
	for _, t := range tensors {
		named[t.Name] = t
	}
	m := &Model{
		config: c, pairs: pairsOf(c.Classes), votes: make([]int, c.Classes), support: make([]float64, c.Classes),
		vectors: named["svm.vectors"].Bytes, labels: named["svm.labels"].Bytes,
		weights: named["svm.weights"].Values, biases: named["svm.biases"].Values,
	}
	count, pixels := len(m.labels), c.Height*c.Width
	switch {
	case len(m.vectors) > MaxVectorBytes:
		return nil, fmt.Errorf("there are %d support vectors, and the limit is 64 MiB of them: train on fewer samples", count)
	case count == 0:
		return nil, errors.New("there are no support vectors: the samples must have at least two classes")
	case len(tensors) != 4 || len(m.vectors) != count*pixels || len(m.weights) != count*(c.Classes-1) || len(m.biases) != len(m.pairs):
		return nil, errors.New("the tensors are not those of a support vector classifier of this size")
	case int(slices.Max(m.labels)) >= c.Classes || !nn.AllFinite(m.weights) || !nn.AllFinite(m.biases):
		return nil, errors.New("a support vector has an impossible label or weight")
	}
	m.rows = c.rbf().rows(slices.Collect(slices.Chunk(m.vectors, pixels)))
	m.listMachines()
	m.one = m.newWorkspace(1)
	return m, nil
}

func (m *Model) listMachines() {
	others := m.config.Classes - 1
	members := make([][]int, m.config.Classes)
	for v, label := range m.labels {
		members[label] = append(members[label], v)
	}
	terms, k := kernel.NewTerms(len(m.weights), len(m.pairs)+1), 0
	for r, p := range m.pairs {
		for _, side := range []pair{p, {p.second, p.first}} {
			for _, v := range members[side.first] {
				if weight := m.weights[v*others+opponent(side.first, side.second)]; weight != 0 {
					terms.Index[k], terms.Value[k] = int32(v), weight
					k++
				}
			}
		}
		terms.Bounds[r+1] = int32(k)
		m.machines.Rows = append(m.machines.Rows, kernel.Row{From: int32(r), To: int32(r + 1)})
	}
	m.machines.Terms = terms
}

// SupportVectors is how many training pictures the model keeps.
func (m *Model) SupportVectors() int { return len(m.labels) }

// ask has every machine answer on some pictures.
func (m *Model) ask(w *workspace, pictures [][]byte) {
	for _, pixels := range pictures {
		if len(pixels) != m.config.Height*m.config.Width {
			panic(fmt.Sprintf("svm: a picture has %d pixels, but the model takes %d×%d", len(pixels), m.config.Height, m.config.Width))
		}
	}
	w.fill(m.config.rbf(), pictures, w.scratch)
	inParallel(len(m.labels), func(_, from, to int) {
		const piece = 256 // rows that are still in the cache for their exponentials
		for ; from < to; from += piece {
			end := min(from+piece, to)
			w.exponents(w.likeness.Slice(from, end), m.rows.Slice(from, end))
			kernel.Exp(w.likeness.Slice(from, end).Flat(), w.likeness.Slice(from, end).Flat(), 0)
		}
	})
	clear(w.answers.Flat())
	kernel.Multiply(w.answers, m.machines, w.likeness, w.answers)
}

// vote counts the machines' answers on one picture of the last ask. A tie goes
// to the lower class. The shares are not calibrated: each class gets the product
// of a sigmoid of its margins, and the winner of the vote never less than another.
func (m *Model) vote(w *workspace, picture int, shares []float32) (winner int) {
	clear(m.votes)
	clear(m.support)
	for r, p := range m.pairs {
		const steepness = 4
		margin := steepness * float64(w.answers.Row(r)[picture]+m.biases[r])
		if margin <= 0 {
			p, margin = pair{p.second, p.first}, -margin
		}
		m.votes[p.first]++
		doubt := math.Log1p(math.Exp(-margin))
		m.support[p.first] -= doubt
		m.support[p.second] -= doubt + margin
	}
	winner = slices.Index(m.votes, slices.Max(m.votes))
	if top := slices.Max(m.support); slices.Index(m.support, top) != winner {
		m.support[winner] = top + 0.01
	}
	var sum float64
	for _, s := range m.support {
		sum += math.Exp(s - m.support[winner])
	}
	for class, s := range m.support {
		shares[class] = float32(math.Exp(s-m.support[winner]) / sum)
	}
	return winner
}

// Predict writes a share for each class. They sum to 1, and the largest is the winner of the vote.
func (m *Model) Predict(pixels []byte, probabilities []float32) {
	m.ask(m.one, [][]byte{pixels})
	m.vote(m.one, 0, probabilities)
}

// PredictRange predicts the samples from up to, but not including, to. It is
// much faster than one at a time. The probabilities last until visit returns.
func (m *Model) PredictRange(samples nn.Samples, from, to int, visit func(i int, probabilities []float32)) {
	if m.many == nil {
		m.many = m.newWorkspace(panelWidth)
	}
	shares := make([]float32, m.config.Classes)
	for ; from < to; from += panelWidth {
		pictures := make([][]byte, min(panelWidth, to-from))
		for i := range pictures {
			pictures[i], _ = samples.Sample(from + i)
		}
		m.ask(m.many, pictures)
		for i := range pictures {
			m.vote(m.many, i, shares)
			visit(from+i, shares)
		}
	}
}
