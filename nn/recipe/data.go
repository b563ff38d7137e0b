package recipe

import (
	"errors"
	"fmt"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
)

// testSplitSeed is the same for all runs, so that their scores can be compared.
const testSplitSeed = 0x74657374

// Data is what a run learns from, and what it is scored on at the end. [Prepare] makes it.
type Data struct {
	// Train shares the caller's pixels, and so still holds the samples that are held out.
	// [Data.Shape] counts those that a run may learn from.
	Train *dataset.Set
	Test  *dataset.Set // may be nil

	HeldOut  int      // samples of Train that no run learns from
	Repeated int      // test samples that were left out, as they are trained on too
	Grouped  bool     // by label, so that no run takes them in their own order
	Notes    []string // sentences for the user on the above

	Checksum string // of Train
	MNIST    bool
	Frame    ink.Frame
}

// Shape is what a recipe needs to know of its training data.
type Shape struct {
	Height, Width, Classes, Samples int
	Solid                           bool // the pictures are of things, not of writing
}

// Shape describes the samples that a run may learn from.
func (d Data) Shape() Shape {
	return Shape{d.Train.Height, d.Train.Width, len(d.Train.Classes), d.Train.Len() - d.HeldOut, d.Frame.Solid}
}

// training is the samples that a run may learn from.
func (d Data) training() *dataset.Subset {
	rest, _ := d.Train.Split(d.HeldOut, testSplitSeed)
	return rest
}

// Prepare makes the data of a run. It aligns the test set's classes, and leaves out its samples that
// also occur in train. If test is nil, or nothing of it can be scored, a seeded tenth of train is held out.
// Neither set is changed.
func Prepare(train, test *dataset.Set) (Data, error) {
	if err := checkTrainable(train); err != nil {
		return Data{}, err
	}
	data := describe(train)
	if data.Grouped {
		data.note("The samples of %s are grouped by label, so they are shuffled for training, even under rashid.", train.Name)
	}
	var err error
	if test != nil {
		err = data.testOn(test)
	}
	if err == nil && data.Test == nil {
		err = data.holdOut()
	}
	if err != nil {
		return Data{}, err
	}
	if data.Repeated > 0 {
		data.note("Left out of the score, as they also occur in the training data: %d of the %d test samples.", data.Repeated, data.Repeated+data.Test.Len())
	}
	return data, nil
}

func checkTrainable(set *dataset.Set) error {
	switch {
	case set == nil || set.Len() == 0:
		return errors.New("there are no samples to train on")
	case len(set.Classes) == 0:
		return fmt.Errorf("%s has no labels, so there is nothing to learn from it", set.Name)
	}
	for _, label := range set.Labels {
		if label != set.Labels[0] {
			return nil
		}
	}
	return fmt.Errorf("every sample of %s has the label %q, and training needs at least two classes", set.Name, set.Classes[set.Labels[0]])
}

// builtIn reports whether a set is one of the two of MNIST that come with Inkling.
// What is known of those is not worked out again, as a visitor would wait for it.
func builtIn(set *dataset.Set, samples int) bool { return set.Digits && set.Len() == samples }

func describe(train *dataset.Set) Data {
	if builtIn(train, 60_000) {
		return Data{Train: train, MNIST: true, Checksum: mnistChecksum}
	}
	data := Data{Train: train, Grouped: train.Grouped(), Checksum: train.Checksum(), MNIST: train.Digits || train.IsMNIST()}
	if data.MNIST {
		digits := *train
		digits.Digits, data.Train = true, &digits
	} else {
		data.Frame = train.Frame()
	}
	return data
}

// mnistChecksum is that of the built-in training set.
const mnistChecksum = "40f3a7ced924231f"

func (d *Data) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// testOn takes up a test set, or says why it is of no use.
func (d *Data) testOn(test *dataset.Set) error {
	if len(test.Classes) == 0 {
		d.note("%s has no labels, so it cannot be scored.", test.Name)
		return nil
	}
	test, err := test.Align(d.Train.Height, d.Train.Width, d.Train.Classes)
	if err != nil {
		return err
	}
	repeated := 0
	if !builtIn(d.Train, 60_000) || !builtIn(test, 10_000) {
		test, repeated = test.Without(d.Train.All())
	}
	if test.Len() == 0 {
		d.note("Every sample of %s also occurs in the training data, so it cannot be scored.", test.Name)
		return nil
	}
	d.Test, d.Repeated = test, repeated
	return nil
}

func (d *Data) holdOut() error {
	d.HeldOut = (d.Train.Len() + 9) / 10
	rest, held := d.Train.Split(d.HeldOut, testSplitSeed)
	d.Test = held.Without(rest).Copy("a held-out tenth of " + d.Train.Name)
	if d.Repeated = d.HeldOut - d.Test.Len(); d.Test.Len() == 0 {
		return fmt.Errorf("%s repeats its pictures so often that none is left to test on; give a test set of other pictures", d.Train.Name)
	}
	d.note("A tenth of the samples is drawn at random and held out for testing.")
	return nil
}
