package nn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Samples are labelled pictures, each row by row with 0 for paper and 255 for
// ink. Labels count from 0. Sample may be called from several goroutines at once.
type Samples interface {
	Len() int
	Sample(i int) (pixels []byte, label int)
}

// NoClass is the label of a picture that is none of the classes. A network is
// asked to give them all the same output, and so learns when not to be sure.
const NoClass = -1

// CheckSamples reports an error if there are no samples, or if one has another size or class.
func CheckSamples(samples Samples, height, width, classes int) error {
	if samples.Len() == 0 {
		return errors.New("there are no samples")
	}
	for i := range samples.Len() {
		switch pixels, label := samples.Sample(i); {
		case len(pixels) != height*width:
			return fmt.Errorf("sample %d has %d pixels, but the model takes %d×%d", i+1, len(pixels), height, width)
		case label < NoClass || label >= classes:
			return fmt.Errorf("sample %d has label %d, but the model has %d classes", i+1, label, classes)
		}
	}
	return nil
}

// Score is how well a network did on some samples.
type Score struct {
	Samples, Correct int
	Loss             float64 // the mean
}

// ScoreOf scores one prediction by its cross-entropy. The label may be [NoClass].
func ScoreOf(probabilities []float32, label int) Score {
	score, wanted := Score{Samples: 1}, probabilities
	if label != NoClass {
		wanted = probabilities[label : label+1]
	}
	for _, p := range wanted {
		score.Loss -= math.Log(max(float64(p), 1e-30)) / float64(len(wanted))
	}
	if largest(probabilities) == label || label == NoClass && isUnsure(probabilities) {
		score.Correct = 1
	}
	return score
}

// isUnsure is what is right for a picture of no class: none gets half the probability.
func isUnsure(probabilities []float32) bool { return probabilities[largest(probabilities)] < 0.5 }

// Accuracy is the share of samples that were right, from 0 to 1.
func (s Score) Accuracy() float64 { return float64(s.Correct) / float64(max(s.Samples, 1)) }

// Add returns the score of both sets of samples together.
func (s Score) Add(other Score) Score {
	if other.Samples == 0 {
		return s
	}
	total := Score{Samples: s.Samples + other.Samples, Correct: s.Correct + other.Correct}
	total.Loss = (s.Loss*float64(s.Samples) + other.Loss*float64(other.Samples)) / float64(total.Samples)
	return total
}

// Targets are the outputs that a network is asked for: On for the right class,
// and Off for the others. The zero value means 0 and 1.
type Targets struct{ Off, On float32 }

// A judge is one thread's scratch space for measuring the loss.
type judge struct{ targets, even, errors []float32 }

func newJudge(classes int) judge {
	return judge{kernel.Floats(classes), slices.Repeat([]float32{1 / float32(classes)}, classes), kernel.Floats(classes)}
}

// A verdict is the result for one sample of a batch. They are summed in order,
// so that a score does not depend on the number of threads.
type verdict struct {
	label   int
	correct int // 1 or 0
	loss    float64
}

// judge measures the outputs of a span against its labels. In training, that starts the errors off.
func (n *Network) judge(s span, t Targets) {
	j := n.judges[s.thread]
	for i := range j.targets {
		j.targets[i] = t.Off
	}
	for i := s.from; i < s.to; i++ {
		v, outputs, errors := &n.verdicts[i], n.output.values.Row(i)[:len(j.targets)], j.errors
		if s.lesson != nil {
			errors = n.output.errors.Row(i)[:len(j.targets)]
		}
		if v.label == NoClass {
			*v = n.judgeNoClass(outputs, j.even, errors)
			continue
		}
		j.targets[v.label] = t.On
		v.loss, v.correct = n.config.Loss.Measure(outputs, j.targets, errors), 0
		j.targets[v.label] = t.Off
		if largest(outputs) == v.label {
			v.correct = 1
		}
	}
}

// judgeNoClass asks for the same output from every class.
func (n *Network) judgeNoClass(outputs, even, errors []float32) verdict {
	v := verdict{label: NoClass}
	if n.config.Loss.probabilities(errors, outputs); isUnsure(errors) {
		v.correct = 1
	}
	v.loss = n.config.Loss.Measure(outputs, even, errors)
	return v
}

// score sums the verdicts of the first count samples of the batch.
func (n *Network) score(count int) Score {
	s := Score{Samples: count}
	for _, v := range n.verdicts[:count] {
		s.Correct += v.correct
		s.Loss += v.loss
	}
	s.Loss /= float64(count)
	return s
}

// Evaluate scores the network on samples, whose pictures and labels must fit it.
func (n *Network) Evaluate(samples Samples) Score {
	return n.EvaluateRange(samples, 0, samples.Len())
}

// EvaluateRange scores the samples from up to, but not including, to.
func (n *Network) EvaluateRange(samples Samples, from, to int) (total Score) {
	n.inBatches(samples, from, to, func(s span) { n.judge(s, Targets{On: 1}) }, func(_, count int) { total = total.Add(n.score(count)) })
	return total
}

// PredictRange predicts the samples from up to, but not including, to. It is
// faster than one at a time. The probabilities last until visit returns, which must not use the network.
func (n *Network) PredictRange(samples Samples, from, to int, visit func(i int, probabilities []float32)) {
	probabilities := make([]float32, n.config.Classes)
	n.inBatches(samples, from, to, func(span) {}, func(first, count int) {
		for i := range count {
			n.config.Loss.probabilities(probabilities, n.output.values.Row(i)[:len(probabilities)])
			visit(first+i, probabilities)
		}
	})
}

// inBatches takes samples forwards, and calls back after each thread's span and after each batch.
func (n *Network) inBatches(samples Samples, from, to int, afterSpan func(span), afterBatch func(first, count int)) {
	batch := 128
	for batch > 1 && n.plan.workingMemory(batch, 1) > MaxWorkingMemory/16 {
		batch /= 2
	}
	threads := n.threadsFor(batch)
	n.reserve(room{batch: batch, threads: threads})
	n.asked = true
	var count int
	work := func(p part) {
		s := span{thread: p.index}
		s.from, s.to = p.share(count, 1)
		for i := s.from; i < s.to; i++ {
			var pixels []byte
			pixels, n.verdicts[i].label = samples.Sample(from + i)
			n.load(i, pixels)
		}
		n.forward(s)
		afterSpan(s)
	}
	for ; from < to; from += count {
		count = min(batch, to-from)
		n.team.run(threads, work)
		afterBatch(from, count)
	}
}
