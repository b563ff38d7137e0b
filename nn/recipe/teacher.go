package recipe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inkling/inkling/nn"
)

// curvePoints is about how many points a run's curves have.
const curvePoints = 200

// A stage is what a teacher is busy with.
type stage string

const (
	teaching   stage = "teaching"
	validating stage = "validating" // an epoch has ended
	scoring    stage = "scoring"    // the weights are final
)

// A teacher takes a run's network through its epochs.
type teacher struct {
	*Run
	stage   stage
	member  int // of the ensemble, from 0
	network *nn.Network
	trainer *nn.Trainer
	stopper stopper
	rate    float64      // before the schedule
	changes []RateChange // those still to come

	steps, piece int // how many steps to take, or samples to score, between looks at the clock
	epochStart   float64
	epoch, point nn.Score
}

func (r *Run) startNetwork() error {
	recipe := &r.model.Recipe
	epochs := recipe.TotalEpochs()
	r.progress = Progress{Epoch: 1, Epochs: epochs, TotalSamples: epochs * r.train.Len()}
	r.teacher = &teacher{Run: r, changes: recipe.Changes(), rate: recipe.Rate}
	if recipe.Members > 1 {
		r.model.classifier = &ensemble{one: make([]float32, len(r.model.Classes))}
	}
	return r.teacher.startMember(0)
}

// startMember begins the run's network, or the next one of its ensemble.
func (t *teacher) startMember(member int) (err error) {
	d := &t.model.Description
	recipe := d.Recipe.member(member)
	t.member, t.stage = member, teaching
	config, training := recipe.settings(d.Height, d.Width, len(d.Classes))
	if t.network, err = nn.New(config); err != nil {
		return err
	}
	batch, multiplies := min(recipe.Batch, t.train.Len()), t.network.Plan().Multiplies()
	if t.trainer, err = nn.NewTrainer(t.network, t.train, training); err != nil {
		return err
	}
	if t.partner != nil {
		t.trainer.SetPartner(t.partner, t.leads)
	}
	if e, ok := t.model.classifier.(*ensemble); ok {
		e.add(t.network, d)
	} else {
		t.model.classifier = t.network
	}
	t.steps, t.piece, t.next = max(1, 1<<23/(batch*multiplies)), max(1, 1<<28/(multiplies*recipe.Members)), t.teach
	return nil
}

func (t *teacher) teach() error {
	p, size := &t.progress, t.train.Len()
	p.Epoch = p.Samples/size + 1
	for range t.steps {
		for len(t.changes) > 0 && t.changes[0].Samples <= p.Samples {
			t.rate, t.changes = t.changes[0].Rate, t.changes[1:]
		}
		t.trainer.SetRate(t.rate)
		score, err := t.trainer.Step()
		if err != nil {
			return err
		}
		p.Samples, t.point = p.Samples+score.Samples, t.point.Add(score)
		ended := p.Samples == p.Epoch*size
		if ended || t.point.Samples*curvePoints >= p.TotalSamples {
			p.Points = append(p.Points, Point{float64(p.Samples) / float64(size), t.point.Loss, t.point.Accuracy(), t.trainer.Rate()})
			t.epoch, t.point = t.epoch.Add(t.point), nn.Score{}
		}
		if ended {
			return t.validate()
		}
	}
	return nil
}

func (t *teacher) validate() error {
	t.stage = validating
	return t.score(t.validation, t.piece, t.endEpoch)
}

func (t *teacher) test() error {
	t.stage = scoring
	return t.finish(t.piece)
}

func (t *teacher) endEpoch(validation *nn.Score) error {
	now := t.seconds()
	ended := EpochResult{t.progress.Epoch, t.epoch, validation, float64(t.epoch.Samples) / max(now-t.epochStart, 1e-6)}
	t.progress.Ended = append(t.progress.Ended, ended)
	t.epoch, t.epochStart, t.result.Validation = nn.Score{}, now, validation

	if stop := t.stopper.watch(t.model, ended); !stop && !t.trainer.Done() {
		t.stage, t.next = teaching, t.teach
		return nil
	}
	if t.trainer.Done() && t.progress.Samples < t.progress.TotalSamples {
		return t.startMember(t.member + 1)
	}
	if err := t.stopper.conclude(t.network, ended, t.trainer.Done(), &t.result); err != nil {
		return err
	}
	if ended.Training.Accuracy() < 1.25/float64(len(t.model.Classes)) {
		t.result.Note = "The network does no better than guessing. If the loss jumped or stayed flat, try a lower rate."
	}
	return t.test()
}

// SetRate changes the rate from the next step on. The change goes into the
// model's recipe, which therefore still repeats the run.
func (r *Run) SetRate(rate float64) error {
	t, recipe := r.teacher, &r.model.Recipe
	if t == nil || r.progress.Samples == r.progress.TotalSamples || r.progress.Result != nil {
		return errors.New("this run has no more steps to change the rate of")
	}
	if _, err := recipe.With("rate", fmt.Sprint(rate)); err != nil {
		return err
	}
	now := RateChange{r.progress.Samples, rate}
	changes := slices.DeleteFunc(recipe.Changes(), func(c RateChange) bool { return c.Samples == now.Samples })
	i, _ := slices.BinarySearchFunc(changes, now, func(a, b RateChange) int { return a.Samples - b.Samples })
	changes = slices.Insert(changes, i, now)
	recipe.RateChanges, t.changes = formatRateChanges(changes), changes[i:]
	return nil
}
