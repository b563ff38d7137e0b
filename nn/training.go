package nn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
)

// Training describes how a network is taught. Only Rate is required.
type Training struct {
	Rate      float64
	Optimizer Optimizer // SGD if nil
	Schedule  *Schedule // Constant if nil
	Batch     int       // samples for each step; 0 or 1 is online learning
	Epochs    int       // passes over the samples; 1 if zero

	WeightDecay float64 // adds ½·WeightDecay·Σw² to the loss; biases are exempt
	Targets     Targets
	Rule        ErrorRule
	InOrder     bool // take the samples as they come, where the default is a new shuffle each epoch

	// NewAugmenter, if set, is called once for each thread.
	NewAugmenter func() Augmenter
	Seed         uint64
}

// Augmenter makes a random variation of a training picture.
type Augmenter interface {
	Apply(dst, src []byte, random *rand.Rand)
}

func (t *Training) check() error {
	switch {
	case !(t.Rate > 0) || math.IsInf(t.Rate, 0):
		return fmt.Errorf("the rate must be a positive number, not %v", t.Rate)
	case t.Batch < 1 || t.Epochs < 1:
		return errors.New("the batch size and the number of epochs must be at least 1")
	case !(t.WeightDecay >= 0):
		return errors.New("weight decay cannot be negative")
	}
	return nil
}
