package nn

import "math/rand/v2"

// ErrorRule says how errors travel back through a network.
type ErrorRule int

const (
	// Gradient is backpropagation proper: the chain rule.
	Gradient ErrorRule = iota
	// Rashid is the rule of Make Your Own Neural Network. Errors go back through
	// the weights alone, and each layer applies its slope only to its own change.
	Rashid
)

// A lesson is what stages need to know of the batch that is being learnt.
type lesson struct {
	rule  ErrorRule
	seed  uint64
	first int // how many samples the run had seen before this batch

	// An Inspector wants the errors that learning has no use for too, and a look at each.
	everyError  bool
	beforeStage func(index int)
}

// stream returns the random numbers of the batch's i-th sample.
func (l *lesson) stream(p purpose, i int) rand.PCG { return stream(l.seed, p, l.first+i) }

// forward runs the stages in order, each on the output of the one before.
func (n *Network) forward(s span) {
	for _, stage := range n.stages {
		stage.forward(s)
	}
}

// backward starts from the errors of the outputs, ∂loss/∂output. Each stage in
// turn, from the last, uses the errors of its output to find those of its input.
// It stops at the first layer with weights, as pixels learn nothing.
func (n *Network) backward(s span) {
	if s.lesson.rule == Gradient {
		n.sendBack(s, func(stage) bool { return true })
	} else {
		n.sendBack(s, func(s stage) bool { return !isActivation(s) })
		n.sendBack(s, isActivation)
	}
	for _, layer := range n.learners {
		layer.collect(s)
	}
}

func (n *Network) sendBack(s span, through func(stage) bool) {
	for i := len(n.stages) - 1; i > n.firstLearner; i-- {
		if !through(n.stages[i]) {
			continue
		}
		if s.lesson.beforeStage != nil {
			s.lesson.beforeStage(i)
		}
		n.stages[i].backward(s)
	}
}

func isActivation(s stage) bool {
	_, ok := s.(*activation)
	return ok
}

// learn has each layer combine its inputs with its errors into the gradient of
// its weights, and move them against it.
func (n *Network) learn(u *update, p part) {
	for _, layer := range n.learners {
		layer.learn(u, p)
	}
}
