package trainer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// A holding is all the data that the page has chosen. It is never changed.
type holding struct {
	loaded     source.Loaded
	data       recipe.Data  // empty until the training data is there
	unlabelled *dataset.Set // may be nil
	opened     []*opened    // so that the next change reads only what it must
}

// opened is a source that has been read.
type opened struct {
	source.Source
	*dataset.Contents
}

func (o *opened) holds() source.Holding {
	part := o.Test != nil
	return source.Holding{Labelled: o.Set.Labelled(), TestPart: part && o.Test.Labelled(), UnlabelledPart: part && !o.Test.Labelled()}
}

// read returns a source's contents, from an earlier reading if there is one.
func (o *opening) read(from source.Source) (*opened, error) {
	read := &opened{Source: from}
	known := slices.Concat(o.used, o.earlier)
	var err error
	switch i := slices.IndexFunc(known, func(k *opened) bool { return k.ReadsAs(from) }); {
	case i >= 0:
		read.Contents = known[i].Contents
	case from.MNIST:
		read.Contents, err = o.mnist.wait(func(fraction float64) error {
			o.progress(fraction)
			return o.err()
		})
	default:
		read.Contents, err = dataset.Open(o.files(from.Drop), dataset.Options{
			Corrections: from.Corrections, Progress: o.progress, Inflate: o.machine.Inflate,
		})
	}
	if err == nil {
		o.used = append(o.used, read)
	}
	return read, err
}

// gather reads all that a change needs.
func (o *opening) gather(change source.Change) (*holding, error) {
	choice := change.From
	switch {
	case change.Place == "":
	case change.Source.Empty():
		*choice.At(change.Place) = source.Source{}
	default:
		read, err := o.read(change.Source)
		if err != nil {
			return nil, err
		}
		if !read.Set.Labelled() && change.Source.Drop == choice.Train.Drop {
			return nil, fmt.Errorf("read that way, %s has no labels to train on", read.Set.Name)
		}
		choice = change.Result(read.holds())
	}
	places := map[source.Place]*opened{}
	for _, place := range []source.Place{source.Train, source.Test, source.Unlabelled} {
		if from := *choice.At(place); !from.Empty() && !(from.MNIST && change.Offline && place == source.Train) {
			var err error
			if places[place], err = o.read(from); err != nil {
				return nil, err
			}
		}
	}
	h := &holding{loaded: source.Loaded{Choice: choice}, opened: o.used}
	if from := places[source.Unlabelled]; from != nil {
		h.unlabelled, h.loaded.Unlabelled = from.present(from.holds().UnlabelledPart, nil)
	}
	return h, h.prepare(places[source.Train], places[source.Test])
}

// present returns a source's main set or its test part, with the classes renamed, and its summary.
// A class without a name of its own takes the one that it has in the training data.
func (o *opened) present(testPart bool, inTraining map[string]string) (*dataset.Set, *source.Summary) {
	stored := o.Set
	if testPart {
		stored = o.Test
	}
	named := *stored
	named.Classes = slices.Clone(stored.Classes)
	for i, label := range stored.Classes {
		if !o.MNIST {
			named.Classes[i] = cmp.Or(o.Names[label], inTraining[label], label)
		}
	}
	summary := source.Summarise(stored, named.Classes)
	summary.Format, summary.Findings, summary.Notes = o.Format, o.Findings, o.Notes
	if !o.MNIST { // which never changes, and a visitor would wait for the sum
		summary.Checksum = stored.Checksum()
	}
	return &named, summary
}

// prepare makes the data of a run. A test set that does not suit the training data is kept
// in sight, so that it can be corrected, and the run is scored as it would be without it.
func (h *holding) prepare(train, test *opened) (err error) {
	loaded := &h.loaded
	var names map[string]string
	var trainSet, testSet *dataset.Set
	if train != nil {
		names = train.Names
		trainSet, loaded.Train = train.present(false, nil)
	}
	var candidates []*opened
	if test != nil {
		candidates = append(candidates, test)
	}
	if train != nil && train.holds().TestPart {
		candidates = append(candidates, train)
	}
	var scored *source.Summary
	for _, candidate := range candidates {
		set, summary := candidate.present(candidate.holds().TestPart, names)
		loaded.Test = cmp.Or(loaded.Test, summary)
		if train == nil {
			break
		}
		_, misfit := set.Align(trainSet.Height, trainSet.Width, trainSet.Classes)
		if misfit == nil {
			testSet, scored = set, summary
			break
		}
		loaded.Misfit = cmp.Or(loaded.Misfit, misfit.Error())
	}
	if train == nil {
		return nil
	}
	if h.data, err = recipe.Prepare(trainSet, testSet); err != nil {
		return err
	}
	loaded.Scored, loaded.Repeated, loaded.Notes = h.data.Test.Len(), h.data.Repeated, h.data.Notes
	loaded.Identity = source.Identity{
		Name: trainSet.Name, TestName: h.data.Test.Name, Classes: trainSet.Classes, Shape: h.data.Shape(), MNIST: h.data.MNIST,
		Checksum: cmp.Or(loaded.Train.Checksum, "mnist"),
	}
	if scored != nil {
		loaded.Checksum += " " + cmp.Or(scored.Checksum, "mnist")
		for _, class := range testSet.Classes { // renaming can pair the classes in another way
			loaded.Checksum += fmt.Sprint(" ", slices.Index(trainSet.Classes, class))
		}
	}
	return nil
}
