package recipe

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn"
)

const (
	stopOnValidation = "validation"
	stopOnLoss       = "training-loss"

	leastGain = 1e-4 // in the training loss, as in scikit-learn
)

// A stopper decides when to stop early. Its exported fields go into checkpoints.
type stopper struct {
	Idle     int // epochs since the last gain
	BestLoss float64
	Best     EpochResult
	weights  []nn.Tensor // of the best epoch, when watching validation
}

// watch takes in an epoch, and reports whether patience has run out.
func (s *stopper) watch(m *Model, epoch EpochResult) bool {
	r, first := m.Recipe, epoch.Epoch == 1
	if r.Patience == 0 {
		return false
	}
	s.Idle++
	if r.StopOn == stopOnLoss {
		loss := epoch.Training.Loss + r.WeightDecay/2*sumOfSquares(m)
		if first || loss <= s.BestLoss-leastGain {
			s.Idle = 0
		}
		if first || loss < s.BestLoss {
			s.BestLoss = loss
		}
	} else if s.Best.Validation == nil || epoch.Validation.Correct > s.Best.Validation.Correct {
		s.Idle, s.Best, s.weights = 0, epoch, m.Tensors()
	}
	return s.Idle >= r.Patience
}

func sumOfSquares(m *Model) (sum float64) {
	for _, t := range m.Tensors() {
		if len(t.Shape) > 1 { // biases do not decay
			for _, w := range t.Values {
				sum += float64(w * w)
			}
		}
	}
	return sum
}

// conclude goes back to the best epoch, if that was not the last, and says what happened.
func (s *stopper) conclude(network *nn.Network, last EpochResult, complete bool, result *Result) error {
	if !complete {
		result.Note = fmt.Sprintf("Stopped early after epoch %d.", last.Epoch)
	}
	if s.weights == nil || s.Idle == 0 {
		return nil
	}
	result.Note = strings.TrimSpace(fmt.Sprintf("%s Kept the weights of epoch %d, the best on validation.", result.Note, s.Best.Epoch))
	result.Validation = s.Best.Validation
	return network.SetTensors(s.weights)
}
