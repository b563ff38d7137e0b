package trainer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

func (o *opened) part(test bool) *dataset.Set {
	if test {
		return o.Test
	}
	return o.Set
}

func (o *opened) summary(stored *dataset.Set, names []string) *source.Summary {
	summary := source.Summarise(stored, names)
	summary.Format, summary.Findings, summary.Notes = o.Format, o.Findings, o.Notes
	if !o.MNIST { // which never changes, and a visitor would wait for the sum
		summary.Checksum = stored.Checksum()
	}
	return summary
}

// named is a labelled set as the visitor calls its classes.
type named struct {
	*dataset.Set
	summary *source.Summary
}

// name renames the classes of one of a source's sets. One without a name of its own is called as in the training data.
func (o *opened) name(stored *dataset.Set, inTraining map[string]string) (named, error) {
	names := slices.Clone(stored.Classes)
	for i, label := range names {
		if !o.MNIST {
			names[i] = cmp.Or(o.Names[label], inTraining[label], label)
		}
	}
	set, err := stored.Renamed(names)
	return named{set, o.summary(stored, names)}, err
}

// checksum covers the samples, and which of a model's outputs each stored label goes to.
func (n named) checksum(outputs []string) string {
	sum := cmp.Or(n.summary.Checksum, "mnist")
	for _, class := range n.summary.Classes {
		sum += fmt.Sprint(" ", slices.Index(outputs, class.Name))
	}
	return sum + ";"
}

// prepare makes the data of a run. Either source may be nil.
func (h *holding) prepare(train, test *opened) error {
	loaded := &h.loaded
	if train == nil {
		if test != nil {
			waiting, _ := test.name(test.part(test.holds().TestPart), nil) // it is checked once there is training data
			loaded.Test = waiting.summary
		}
		return nil
	}
	learned, err := train.name(train.Set, nil)
	if err != nil {
		return err
	}
	scored := h.chooseTest(learned, train, test)
	if h.data, err = recipe.Prepare(learned.Set, scored.Set); err != nil {
		return err
	}
	loaded.Train, loaded.Scored, loaded.Notes = learned.summary, h.data.Test.Len(), h.data.Notes
	loaded.Identity = source.Identity{
		Name: learned.Name, TestName: h.data.Test.Name, Classes: learned.Classes, Shape: h.data.Shape(), Checksum: learned.checksum(learned.Classes),
	}
	if h.data.HeldOut == 0 {
		loaded.Checksum += scored.checksum(learned.Classes)
	}
	return nil
}

// chooseTest returns the chosen test set, or else the one that came with the training data, or else none.
// One that does not suit the training data is passed over, but stays in sight so that it can be corrected.
func (h *holding) chooseTest(learned named, train, test *opened) named {
	for _, from := range []*opened{test, train} {
		if from == nil || from == train && !from.holds().TestPart {
			continue
		}
		candidate, misfit := from.name(from.part(from.holds().TestPart), train.Names)
		h.loaded.Test = cmp.Or(h.loaded.Test, candidate.summary)
		if misfit == nil {
			_, misfit = candidate.Align(learned.Height, learned.Width, learned.Classes)
		}
		if misfit == nil {
			return candidate
		}
		h.loaded.Misfit = cmp.Or(h.loaded.Misfit, misfit.Error())
	}
	return named{}
}
