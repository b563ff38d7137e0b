package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/inkling/inkling/nn"
)

// Checkpoint is a run at one moment. [Resume] carries it on to the weights that it would have ended on.
type Checkpoint struct {
	Description
	Place   Place
	Tensors []nn.Tensor
}

// Place is all of a checkpoint but its description and tensors. Its JSON is part of the file format.
type Place struct {
	TrainingSamples int
	Seconds         float64
	Points          []Point
	Ended           []EpochResult

	// The rest is a network's.
	Stage        stage
	Member       int
	Trainer      nn.TrainerState
	Epoch, Point nn.Score // since each began
	EpochStart   float64
	Stopper      stopper
	Result       Result // as far as it is known
}

// The prefixes of a checkpoint's tensors. Finished members of an ensemble keep their own.
const trainerPrefix, bestPrefix = "trainer.", "best."

// Checkpoint copies the run's state. Call it between calls of [Run.Advance].
// With a partner only the leader may, and the run may go a step further first.
func (r *Run) Checkpoint() (*Checkpoint, error) {
	for r.teacher != nil && r.failure == nil && !r.teacher.trainer.Gather() {
		r.work(0)
	}
	if r.failure != nil {
		return nil, r.failure
	}
	c := &Checkpoint{Description: r.model.Description, Place: Place{
		TrainingSamples: r.train.Len(), Seconds: r.spent.Seconds(),
		Points: slices.Concat(r.points, r.progress.Points), Ended: slices.Concat(r.ended, r.progress.Ended),
	}}
	if r.teacher == nil {
		c.Tensors = r.fitter.State()
	} else {
		r.teacher.save(c)
	}
	return c, nil
}

func (t *teacher) save(c *Checkpoint) {
	p := &c.Place
	p.Stage, p.Member, p.Trainer = t.stage, t.member, t.trainer.State()
	p.Epoch, p.Point, p.EpochStart, p.Stopper, p.Result = t.epoch, t.point, t.epochStart, t.stopper, t.result
	c.Tensors = slices.Concat(withPrefix(trainerPrefix, p.Trainer.Tensors), withPrefix(bestPrefix, t.stopper.weights))
	p.Trainer.Tensors, p.Stopper.weights = nil, nil
	for i, finished := range t.model.Networks()[:t.member] {
		c.Tensors = append(c.Tensors, withPrefix(MemberPrefix(i), finished.Tensors())...)
	}
}

// Resume prepares a run that goes on from a checkpoint, on the data that it began with.
// Its first progress has all the earlier points and epochs again.
func Resume(c *Checkpoint, data Data) (*Run, error) {
	otherData := fmt.Errorf("the checkpoint was trained on %s, and this data is different", c.TrainedOn)
	if c.DataChecksum != data.Checksum {
		return nil, otherData
	}
	run, err := Start(c.Recipe, data)
	if err != nil {
		return nil, err
	}
	if run.train.Len() != c.Place.TrainingSamples {
		return nil, otherData
	}
	if run.teacher == nil {
		err = run.fitter.SetState(c.Tensors)
		run.progress.Samples, _ = run.fitter.Progress()
	} else {
		err = run.teacher.restore(c)
	}
	if err != nil {
		return nil, fmt.Errorf("the checkpoint is damaged: %w", err)
	}
	if kernel := &run.model.Kernel; !strings.HasSuffix(c.Kernel, *kernel) {
		*kernel = c.Kernel + ", then " + *kernel // no one path repeats this run
	} else {
		*kernel = c.Kernel
	}
	run.spent = time.Duration(c.Place.Seconds * float64(time.Second))
	run.progress.Points, run.progress.Ended = slices.Clone(c.Place.Points), slices.Clone(c.Place.Ended)
	return run, nil
}

func (t *teacher) restore(c *Checkpoint) error {
	p, size := c.Place, t.train.Len()
	if p.Member < 0 || p.Member >= c.Recipe.Members {
		return errors.New("the recipe has no such member")
	}
	if p.Member > 0 {
		finished, err := restoreEnsemble(&t.model.Description, slices.DeleteFunc(slices.Clone(c.Tensors), func(t nn.Tensor) bool {
			return strings.HasPrefix(t.Name, trainerPrefix)
		}))
		if err != nil || len(finished.members) != p.Member {
			return cmp.Or(err, errors.New("it lacks a member"))
		}
		t.model.classifier = finished
		if err := t.startMember(p.Member); err != nil {
			return err
		}
	}
	p.Trainer.Tensors, p.Stopper.weights = withoutPrefix(trainerPrefix, c.Tensors), withoutPrefix(bestPrefix, c.Tensors)
	if err := t.trainer.SetState(p.Trainer); err != nil {
		return err
	}
	t.stage, t.epoch, t.point, t.epochStart, t.stopper, t.result = p.Stage, p.Epoch, p.Point, p.EpochStart, p.Stopper, p.Result
	t.progress.Samples = p.Member*c.Recipe.Epochs*size + p.Trainer.Seen
	t.progress.Epoch = max(1, (t.progress.Samples+size-1)/size)
	switch atEnd := p.Trainer.Seen > 0 && p.Trainer.Seen%size == 0; {
	case p.Stage == teaching && !t.trainer.Done():
	case p.Stage == validating && atEnd:
		t.next = t.validate
	case p.Stage == scoring && atEnd:
		t.next = t.test
	default:
		return errors.New("its stage does not fit the samples seen")
	}
	return nil
}

func withPrefix(prefix string, tensors []nn.Tensor) (renamed []nn.Tensor) {
	for _, t := range tensors {
		t.Name = prefix + t.Name
		renamed = append(renamed, t)
	}
	return renamed
}

// withoutPrefix returns the tensors whose names have the prefix, under the rest of their names.
func withoutPrefix(prefix string, tensors []nn.Tensor) (own []nn.Tensor) {
	for _, t := range tensors {
		var ok bool
		if t.Name, ok = strings.CutPrefix(t.Name, prefix); ok {
			own = append(own, t)
		}
	}
	return own
}
