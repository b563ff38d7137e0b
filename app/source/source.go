// Package source says which data the page works on, and what is in it, as plain values that
// travel between the page and its worker. It never holds a data set.
// It may import nn/dataset and nn/recipe.
package source

import (
	"maps"
	"slices"

	"github.com/inkling/inkling/nn/dataset"
)

// Place is what some data is for. Its text is part of test ids.
type Place string

// The places.
const (
	Train      Place = "train"
	Test       Place = "test"
	Unlabelled Place = "unlabelled"
)

// Source is where a set comes from, and how it is read. The zero value is no source.
type Source struct {
	MNIST       bool                `json:",omitempty"` // the built-in set
	Drop        int                 `json:",omitempty"` // the page's number for files that came together
	Corrections dataset.Corrections `json:",omitempty"`
	Names       map[string]string   `json:",omitempty"` // of classes, by stored label
}

// Empty reports whether there is no source.
func (s Source) Empty() bool { return !s.MNIST && s.Drop == 0 }

// ReadsAs reports whether two sources give the same pixels and stored labels.
func (s Source) ReadsAs(other Source) bool {
	return s.MNIST == other.MNIST && s.Drop == other.Drop && maps.Equal(s.Corrections, other.Corrections)
}

// Corrected returns the source with one setting changed. An empty value has it worked out again.
func (s Source) Corrected(setting, value string) Source {
	corrections := dataset.Corrections{}
	maps.Copy(corrections, s.Corrections)
	if corrections[setting] = value; value == "" {
		delete(corrections, setting)
	}
	s.Corrections = corrections
	return s
}

// Choice is a source for each place. Without one for Test, the test set is the one
// that came with the training data, or else a part that is held out.
type Choice struct{ Train, Test, Unlabelled Source }

// At returns the source in a place.
func (c *Choice) At(place Place) *Source {
	switch place {
	case Train:
		return &c.Train
	case Test:
		return &c.Test
	case Unlabelled:
	}
	return &c.Unlabelled
}

// Drops lists the numbers of the visitor's files in the choice, each once.
func (c Choice) Drops() (drops []int) {
	for _, from := range []Source{c.Train, c.Test, c.Unlabelled} {
		if from.Drop != 0 && !slices.Contains(drops, from.Drop) {
			drops = append(drops, from.Drop)
		}
	}
	return drops
}

// Change asks for a source in one place. Without a Place, it asks for the choice as it is.
type Change struct {
	From   Choice
	Place  Place
	Source Source
	// Offline leaves the training data out if it is MNIST, so that a file for another place waits for no download.
	Offline bool
}

// Holding is what a source turned out to hold.
type Holding struct{ Labelled, TestPart, UnlabelledPart bool }

// Result is the choice after the change. Samples without labels go to their own place, wherever they were put.
func (c Change) Result(holds Holding) Choice {
	next, own := c.From, !c.Source.MNIST
	for _, place := range []Place{Test, Unlabelled} {
		if at := next.At(place); own && at.Drop == c.Source.Drop {
			*at = Source{} // read anew, it may belong elsewhere
		}
	}
	toLabel := !holds.Labelled || c.Place == Unlabelled
	if toLabel || holds.UnlabelledPart {
		next.Unlabelled = c.Source
	}
	switch {
	case toLabel:
	case c.Place != Train:
		next.Test = c.Source
	default:
		next.Train = c.Source
		replaced := c.Source.Drop != c.From.Train.Drop
		// A test file that was given first is meant for this data. Any other test set went with the old.
		if !own || replaced && (holds.TestPart || !c.From.Train.MNIST || next.Test.MNIST) {
			next.Test = Source{}
		}
	}
	return next
}
