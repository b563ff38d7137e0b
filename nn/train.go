package nn

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
)

// ErrDiverged ends a run whose loss has grown without bound.
var ErrDiverged = errors.New("the run diverged: its loss blew up, so try a lower rate")

// Train teaches the network, and returns when it is done.
func (n *Network) Train(samples Samples, training Training) error {
	t, err := NewTrainer(n, samples, training)
	for err == nil && !t.Done() {
		_, err = t.Step()
	}
	return err
}

// Trainer teaches a network a step at a time. Between steps the network may
// be asked and scored, but give it only one trainer at a time.
type Trainer struct {
	network  *Network
	samples  Samples
	training Training

	order   []int32 // of this epoch's samples
	threads int
	feeders []*feeder
	partner *partnership // nil if there is none
	lesson  lesson
	update  update

	steps, totalSteps int
	from, to          int     // the part of the batch that is being worked on
	midBatch          bool    // more of it is to come
	slice             int     // the most samples to take on in one call
	worstLoss         float64 // beyond which the run has diverged

	study, learn func(part) // bound once, as binding a method allocates
}

// A feeder is one thread's means of varying pictures.
type feeder struct {
	Augmenter
	source rand.PCG
	random *rand.Rand
	pixels []byte
}

// NewTrainer checks that the samples and the settings fit the network, and prepares a run.
func NewTrainer(n *Network, samples Samples, training Training) (*Trainer, error) {
	training.Optimizer, training.Schedule = cmp.Or[Optimizer](training.Optimizer, SGD{}), cmp.Or(training.Schedule, Constant)
	training.Batch, training.Epochs = min(cmp.Or(training.Batch, 1), samples.Len()), cmp.Or(training.Epochs, 1)
	training.Targets = cmp.Or(training.Targets, Targets{On: 1})
	if err := cmp.Or(CheckSamples(samples, n.config.Height, n.config.Width, n.config.Classes), training.check()); err != nil {
		return nil, err
	}
	if err := n.plan.Fits(training.Batch); err != nil {
		return nil, err
	}
	t := &Trainer{
		network: n, samples: samples, training: training,
		order:      make([]int32, samples.Len()),
		threads:    n.threadsFor(training.Batch),
		lesson:     lesson{rule: training.Rule, seed: training.Seed},
		update:     update{optimizer: training.Optimizer},
		totalSteps: training.Epochs * ((samples.Len() + training.Batch - 1) / training.Batch),
	}
	const sliceMultiplies = 1 << 27 // some tens of milliseconds at worst
	t.slice = t.threads * groupSize * max(1, sliceMultiplies/groupSize/n.plan.Multiplies())
	t.study, t.learn = t.studyPart, func(p part) { n.learn(&t.update, p) }
	n.reserve(room{batch: training.Batch, threads: t.threads, training: true})
	n.refresh()
	for _, layer := range n.learners {
		p := layer.parameters()
		p.weightState = newOptimizerState(training.Optimizer, len(p.weights.Flat()))
		p.biasState = newOptimizerState(training.Optimizer, len(p.biases))
	}
	for i := 0; training.NewAugmenter != nil && i < t.threads; i++ {
		f := &feeder{Augmenter: training.NewAugmenter(), pixels: make([]byte, n.input.size())}
		f.random = rand.New(&f.source)
		t.feeders = append(t.feeders, f)
	}
	return t, nil
}

// Seen is how many samples the run has learnt from, over all its epochs.
func (t *Trainer) Seen() int { return t.lesson.first }

// Done reports whether the last epoch has ended.
func (t *Trainer) Done() bool { return t.steps == t.totalSteps }

// Rate is the rate of the next step, with the schedule applied.
func (t *Trainer) Rate() float64 {
	done := (float64(min(t.steps, t.totalSteps-1)) + 0.5) / float64(t.totalSteps)
	return t.training.Rate * t.training.Schedule.Factor(done)
}

// SetRate changes the rate that the schedule is applied to, from the next step on.
func (t *Trainer) SetRate(rate float64) { t.training.Rate = rate }

// Step learns from one batch, and returns the score that the network had on it
// beforehand. A batch that would take long is spread over several calls, and
// all but the last of them return an empty score.
func (t *Trainer) Step() (Score, error) {
	if t.Done() {
		return Score{}, nil
	}
	n, place := t.network, t.lesson.first%len(t.order)
	count := min(t.training.Batch, len(t.order)-place)
	if place == 0 && !t.midBatch {
		t.shuffle()
	}
	if t.studySlice(count); t.midBatch {
		return Score{}, nil
	}
	if t.partner != nil {
		if err := t.exchangeStudy(count); err != nil {
			return Score{}, err
		}
	}

	score := n.score(count)
	if t.steps == 0 {
		t.worstLoss = 100 * max(1, math.Abs(score.Loss))
	}
	if !(score.Loss < t.worstLoss*max(1, 100/float64(count))) { // one sample's loss swings more than a mean
		return score, ErrDiverged
	}
	if err := t.move(count); err != nil {
		return score, err
	}
	t.steps++
	t.lesson.first += count
	if place+count == len(t.order) {
		return score, n.endEpoch()
	}
	return score, nil
}

// studySlice studies as much of the batch as one call may take on.
func (t *Trainer) studySlice(count int) {
	n, first, end := t.network, 0, count
	if t.partner != nil {
		first, end = t.share(t.partner.me, count)
	}
	switch {
	case !t.midBatch:
		t.from, t.to = first, min(first+t.slice, end)
	case n.asked: // a question overwrote what was done; taking all of it keeps questions from stalling the run
		t.from, t.to = first, end
	default:
		t.from, t.to = t.to, min(t.to+t.slice, end)
	}
	n.asked, t.midBatch = false, t.to < end
	n.team.run(t.threads, t.study)
}

// move changes the weights by what the batch has shown.
func (t *Trainer) move(count int) error {
	t.update.prepare(t.Rate(), t.training.WeightDecay, t.steps+1, count)
	if t.partner == nil {
		t.network.team.run(t.threads, t.learn)
	} else if err := t.learnWithPartner(); err != nil {
		return err
	}
	for _, layer := range t.network.learners {
		layer.refresh(&t.update)
	}
	return nil
}

func (t *Trainer) shuffle() {
	for i := range t.order {
		t.order[i] = int32(i)
	}
	if !t.training.InOrder {
		source := stream(t.training.Seed, forOrder, t.lesson.first/len(t.order))
		rand.New(&source).Shuffle(len(t.order), func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
	}
}

// studyPart takes one thread's samples forwards and backwards through the network.
func (t *Trainer) studyPart(p part) {
	n := t.network
	from, to := p.share(t.to-t.from, groupSize)
	s := span{from: t.from + from, to: t.from + to, thread: p.index, lesson: &t.lesson}
	order := t.order[t.lesson.first%len(t.order):]
	for i := s.from; i < s.to; i++ {
		pixels, label := t.samples.Sample(int(order[i]))
		if t.feeders != nil {
			f := t.feeders[p.index]
			f.source = t.lesson.stream(forAugmentation, i)
			f.Apply(f.pixels, pixels, f.random)
			pixels = f.pixels
		}
		n.verdicts[i].label = label
		n.load(i, pixels)
	}
	n.forward(s)
	n.judge(s, t.training.Targets)
	n.backward(s)
}

// endEpoch leaves the network exactly as saving and loading it would.
func (n *Network) endEpoch() error {
	n.refresh()
	for _, layer := range n.learners {
		if p := layer.parameters(); !AllFinite(p.weights.Flat()) || !AllFinite(p.biases) {
			return ErrDiverged
		}
	}
	return nil
}
