package recipe

import "github.com/inkling/inkling/nn"

// Progress is the state of a run, and what has happened since it was last asked.
type Progress struct {
	Epoch, Epochs         int // Epoch counts from 1
	Samples, TotalSamples int // learnt from so far, and in the whole run
	// A support vector classifier has no epochs, and counts pairs of classes in place
	// of samples. Its Stage is a phrase such as "pair 12 of 45".
	Stage string

	// Time counts only inside [Run.Advance], so a pause changes none of these.
	Seconds, SamplesPerSecond, SecondsLeft float64

	Points []Point       // new points of the curves
	Ended  []EpochResult // epochs that have just ended
	Result *Result       // set once the run is done
}

// Point is the loss and accuracy on the training samples since the point before.
type Point struct{ Epoch, Loss, Accuracy, Rate float64 }

// EpochResult sums up one pass over the training samples.
type EpochResult struct {
	Epoch            int
	Training         nn.Score  // each sample as it was met
	Validation       *nn.Score // nil if the recipe holds none out
	SamplesPerSecond float64
}

// Result is the end of a run.
type Result struct {
	Test, Validation *nn.Score // nil where there is no such set
	Seconds          float64
	Fingerprint      string
	Note             string // a sentence, if the run stopped early or learnt nothing
}
