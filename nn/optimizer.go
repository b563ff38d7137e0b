package nn

import (
	"math"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Optimizer turns a gradient g into a change of weights: an [SGD], a [Momentum] or an [Adam].
type Optimizer interface {
	// means is how many running means it keeps for each weight.
	means() int
	// prepare fills in the constants for the given step, counted from 1.
	prepare(s *kernel.Step, rate, decay float64, step int)
	move(weights, gradient []float32, state optimizerState, from int, s *kernel.Step)
}

// optimizerState holds the running means, each laid out like the values it belongs to.
type optimizerState [][]float32

func newOptimizerState(o Optimizer, size int) optimizerState {
	state := make(optimizerState, o.means())
	for i := range state {
		state[i] = kernel.Floats(size)
	}
	return state
}

// SGD is plain gradient descent: w −= rate·g.
type SGD struct{}

func (SGD) means() int { return 0 }

func (SGD) prepare(s *kernel.Step, rate, decay float64, _ int) {
	s.Rate, s.Keep = float32(rate), float32(1-rate*decay)
}

func (SGD) move(weights, gradient []float32, _ optimizerState, _ int, s *kernel.Step) {
	kernel.SGD(weights, gradient, s)
}

// Momentum keeps a velocity: v = Beta·v + g, and w −= rate·v.
// With Nesterov it looks ahead: w −= rate·(Beta·v + g).
type Momentum struct {
	Beta     float64
	Nesterov bool
}

func (Momentum) means() int { return 1 }

func (m Momentum) prepare(s *kernel.Step, rate, decay float64, _ int) {
	s.Beta1, s.Rate, s.Decay = float32(m.Beta), float32(rate), float32(decay)
	if m.Nesterov {
		s.Rate, s.Lookahead = float32(rate*m.Beta), float32(rate)
	}
}

func (Momentum) move(weights, gradient []float32, state optimizerState, from int, s *kernel.Step) {
	kernel.Momentum(weights, gradient, state[0][from:], s)
}

// Adam keeps running means m of g and v of g², and gives each weight its own
// step: w −= rate·m/(√v + 1e-8). The betas have no defaults; the usual ones are
// 0.9 and 0.999. Weight decay shrinks the weights directly, as in AdamW.
type Adam struct{ Beta1, Beta2 float64 }

func (Adam) means() int { return 2 }

// The kernel keeps plain sums. What makes them means, unbiased in the first
// steps too, is the same for every weight, and so is folded into its constants.
func (a Adam) prepare(s *kernel.Step, rate, decay float64, step int) {
	const epsilon = 1e-8
	mean := (1 - a.Beta1) / (1 - math.Pow(a.Beta1, float64(step)))
	root := math.Sqrt((1 - a.Beta2) / (1 - math.Pow(a.Beta2, float64(step))))
	s.Beta1, s.Beta2 = float32(a.Beta1), float32(a.Beta2)
	s.Rate, s.Epsilon, s.Keep = float32(rate*mean/root), float32(epsilon/root), float32(1-rate*decay)
}

func (Adam) move(weights, gradient []float32, state optimizerState, from int, s *kernel.Step) {
	kernel.Adam(weights, gradient, state[0][from:], state[1][from:], s)
}

// An update is one step of an optimizer, for all the layers.
type update struct {
	optimizer       Optimizer
	weights, biases kernel.Step // they differ in that biases do not decay
	count           int         // the samples whose gradients are summed
	plain           bool        // a weight moves only if its gradient is not zero
}

func isPlain(o Optimizer, decay float64) bool { return o == (SGD{}) && decay == 0 }

func (u *update) prepare(rate, decay float64, step, count int) {
	u.count, u.plain = count, isPlain(u.optimizer, decay)
	u.weights.Scale = 1 / float32(count)
	u.optimizer.prepare(&u.weights, rate, decay, step)
	u.biases = u.weights
	u.biases.Decay, u.biases.Keep = 0, 1
}

// moveWeights applies the gradient of some rows of the weights, from the given one on.
func (u *update) moveWeights(p *parameters, row int, gradient kernel.Matrix) {
	weights := p.weights.Slice(row, row+gradient.Rows())
	u.optimizer.move(weights.Flat(), gradient.Flat(), p.weightState, row*weights.Stride(), &u.weights)
}

func (u *update) moveBiases(p *parameters, gradient []float32) {
	if p.biased {
		u.optimizer.move(p.biases, gradient, p.biasState, 0, &u.biases)
	}
}
