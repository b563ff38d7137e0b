package state

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/sketch"
)

// Example is a labelled picture that the pad can read in place of a drawing.
type Example struct {
	source.Sample
	Width int
	Name  string
}

// Examples are those on offer: samples of the test set or, until that is loaded, made-up digits.
type Examples struct {
	All   []*Example
	About string

	asked *source.Loaded
}

// OffersExamples reports whether there are any that suit the chosen model. Without data of the visitor's own, all are digits.
func (p *Page) OffersExamples() bool { return !p.Data.BuiltIn() || p.Pad.Answering().ReadsDigits() }

// Examples returns those on offer, and asks the worker for those of new data. Call it before each redraw that shows them.
func (p *Page) Examples() *Examples {
	e, loaded := &p.examples, p.Data.Loaded
	if e.All == nil {
		e.All, e.About = madeUpExamples(), "Made up, as no test set is loaded."
	}
	if p.Data.Phase != DataReady || e.asked == loaded {
		return e
	}
	e.asked = loaded
	p.Ask("examples", nil, nil, func(reply, _ []byte, err error) {
		var test source.Summary
		if err != nil || json.Unmarshal(reply, &test) != nil || len(test.Shown) == 0 {
			return
		}
		e.All, e.About = nil, "From the test set, with their true labels."
		for i, sample := range test.Shown {
			e.All = append(e.All, &Example{Sample: sample, Width: test.Width, Name: "Test sample " + strconv.Itoa(i+1)})
		}
		if p.Pad.example != nil {
			p.Pad.Pick(e.All[0])
		}
	})
	return e
}

func madeUpExamples() []*Example {
	random := rand.New(rand.NewPCG(1, 1))
	examples := make([]*Example, source.MostShown)
	for i := range examples {
		sample := source.Sample{Pixels: ink.MNIST.Render(sketch.Digit(i%10, random)), Label: strconv.Itoa(i % 10)}
		examples[i] = &Example{Sample: sample, Width: ink.Side, Name: "Made-up digit " + strconv.Itoa(i+1)}
	}
	return examples
}

// Title names the example and its label.
func (e *Example) Title() string { return e.Name + ", labelled " + e.Label }

// Example returns the one that is read in place of the drawing, or nil.
func (p *Pad) Example() *Example { return p.example }

// Pick has the pad read an example or, for nil, its drawing again.
func (p *Pad) Pick(example *Example) {
	p.example = example
	p.read()
}
