package source

import (
	"slices"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// Identity is what a run remembers of its data.
type Identity struct {
	Name, TestName string
	// Checksum covers the training and the test samples, whatever their classes are called.
	// Only runs with the same one can be compared.
	Checksum string
	Classes  []string
	Shape    recipe.Shape
}

// Loaded is the data that the worker holds. It is never changed: other data makes a new one.
type Loaded struct {
	Identity
	Choice Choice

	// Train is nil until the training data is there, Test while a part is held out, and Unlabelled if there is none.
	Train, Test, Unlabelled *Summary

	Scored int      // test samples that count
	Notes  []string // on the score
	Misfit string   // why the chosen test set is not used
}

// At returns the summary of a place, or nil.
func (l *Loaded) At(place Place) *Summary {
	return map[Place]*Summary{Train: l.Train, Test: l.Test, Unlabelled: l.Unlabelled}[place]
}

// Summary is a set in brief.
type Summary struct {
	Name, Format           string
	Samples, Height, Width int
	Checksum               string
	Classes                []Class
	Shown                  []Sample
	Findings               []dataset.Finding
	Notes                  []string
}

// Class is a label as stored, what it is called, and how many samples have it.
type Class struct {
	Stored, Name string
	Count        int
}

// Sample is one picture, with the name of its class if it has one.
type Sample struct {
	Pixels []byte
	Label  string
}

// MostShown is the size of a summary's grid.
const MostShown = 30

// Summarise describes a set whose classes go by the given names. It shows the classes in turn, as a file
// that is grouped by label begins with only one.
func Summarise(set *dataset.Set, names []string) *Summary {
	summary := &Summary{Name: set.Name, Samples: set.Len(), Height: set.Height, Width: set.Width}
	for i, count := range set.Counts() {
		summary.Classes = append(summary.Classes, Class{set.Classes[i], names[i], count})
	}
	byClass := make([][]int, max(len(names), 1))
	for i, label := range set.Labels {
		if len(byClass[label]) < MostShown {
			byClass[label] = append(byClass[label], i)
		}
	}
	for round := range MostShown {
		for class, samples := range byClass {
			if round < len(samples) && len(summary.Shown) < MostShown {
				pixels, _ := set.Sample(samples[round])
				sample := Sample{Pixels: slices.Clone(pixels)}
				if set.Labelled() {
					sample.Label = names[class]
				}
				summary.Shown = append(summary.Shown, sample)
			}
		}
	}
	return summary
}

// Refusal is why a change was not made. Setting, unless empty, names a correction that would settle it.
type Refusal struct {
	Setting string
	Choices []string
}

// Format is a way to export a model, and why it cannot hold the one in question, if so.
type Format struct{ Name, Title, Extension, Help, Problem string }

// Exports is what can be done with a model.
type Exports struct {
	Formats        []Format
	SubmissionNote string
}
