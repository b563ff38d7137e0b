package trainer

import (
	"errors"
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
		read.Contents, err = o.openFiles(from)
	}
	if err == nil {
		o.used = append(o.used, read)
	}
	return read, err
}

// ErrInflate is wrapped by the errors of Machine.Inflate's readers.
var ErrInflate = errors.New("the browser could not inflate it")

func (o *opening) openFiles(from source.Source) (*dataset.Contents, error) {
	files := o.files(from.Drop)
	options := dataset.Options{Corrections: from.Corrections, Progress: o.progress, Inflate: o.machine.Inflate}
	contents, err := dataset.Open(files, options)
	if errors.Is(err, ErrInflate) { // browsers refuse gzip files that were joined, and name no cause for damaged ones
		options.Inflate = nil
		return dataset.Open(files, options)
	}
	return contents, err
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
		from := *choice.At(place)
		if from.Empty() || from.MNIST && change.Offline && place == source.Train {
			continue
		}
		var err error
		if places[place], err = o.read(from); err != nil {
			return nil, err
		}
	}
	h := &holding{loaded: source.Loaded{Choice: choice}, opened: o.used}
	if from := places[source.Unlabelled]; from != nil {
		h.unlabelled = from.part(from.holds().UnlabelledPart)
		h.loaded.Unlabelled = from.summary(h.unlabelled, h.unlabelled.Classes)
	}
	return h, h.prepare(places[source.Train], places[source.Test])
}
