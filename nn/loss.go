package nn

import (
	"math"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Loss measures how wrong a network's outputs are. To make your own, fill in its fields.
type Loss struct {
	Name string
	// Output is the activation of the last layer. The probabilities are then its
	// outputs, scaled to sum to 1. If it is nil, the outputs are raw scores, and
	// the probabilities are their softmax.
	Output *Activation
	// Measure returns the loss of one sample, and sets errors to its derivative
	// by each output. It may be called from several goroutines at once.
	Measure func(outputs, targets, errors []float32) float64
}

func (l *Loss) String() string { return l.Name }

// The built-in losses.
var (
	// Squared is ½·Σ(output − target)², on sigmoid outputs.
	Squared = &Loss{Name: "squared", Output: Sigmoid, Measure: squared}
	// CrossEntropy is −Σ target·ln p, where p is the softmax of the outputs.
	CrossEntropy = &Loss{Name: "cross-entropy", Measure: crossEntropy}
)

// Losses holds the losses that recipes and model files can name.
var Losses = newRegistry("loss", Squared, CrossEntropy)

func squared(outputs, targets, errors []float32) float64 {
	var sum float32
	for i, output := range outputs {
		miss := output - targets[i]
		errors[i] = miss
		sum += float32(miss * miss)
	}
	return float64(sum) / 2
}

func crossEntropy(outputs, targets, errors []float32) float64 {
	top, sum := shiftedExp(errors, outputs)
	var weight, gap float32 // weight is 1 unless the targets are softened unevenly
	for i, target := range targets {
		weight += target
		gap += float32(target * (top - outputs[i]))
	}
	scale := weight / sum
	for i, target := range targets {
		errors[i] = float32(errors[i]*scale) - target
	}
	return float64(gap) + float64(weight)*math.Log(float64(sum))
}

// shiftedExp sets out = e^(scores − top), which cannot overflow. Divided by its sum, it is the softmax.
func shiftedExp(out, scores []float32) (top, sum float32) {
	top = scores[largest(scores)]
	kernel.Exp(out, scores, -top)
	for _, e := range out {
		sum += e
	}
	return top, sum
}

// LeastOutput stands in for any smaller output when outputs are scaled to sum to 1.
const LeastOutput = 1e-30

// probabilities turns outputs into numbers that sum to 1.
func (l *Loss) probabilities(out, outputs []float32) {
	var sum float32
	if l.Output == nil {
		_, sum = shiftedExp(out, outputs)
	} else {
		for i, output := range outputs {
			out[i] = max(output, LeastOutput)
			sum += out[i]
		}
	}
	for i := range out {
		out[i] /= sum
	}
}

// largest is the index of the largest value; of equal values, the first.
func largest(values []float32) int {
	best, top := 0, values[0]
	for i, v := range values {
		if v > top {
			best, top = i, v
		}
	}
	return best
}
