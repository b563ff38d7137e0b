package state

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// Lens is one of the ways in which the Inspect view looks at a model.
type Lens int

// The lenses, in the order in which they are offered.
const (
	MistakesLens Lens = iota
	LayersLens
	WeightsLens
	StepLens
)

// MostStepParameters limits the step lens, which holds every weight three more times.
const MostStepParameters = 5_000_000

// Inspection is what the Inspect view has been asked to show, and as much of it as has been worked out.
type Inspection struct {
	Lens    Lens
	Cell    *inspect.Cell // the open one; nil for the surest mistakes
	Subject *Subject
	Sample  *Sample  // nil if there is nothing to look at
	Example *Example // what the pad holds in place of a drawing, or nil
	Busy    bool     // Inspect has more to do

	picked  *inspect.Digit // nil for the drawing
	drawn   []byte         // the pad as last seen, rendered for the subject
	stop    int            // in the lesson
	scoring bool           // the worker has a survey in hand
	run     int            // the one that is changing the pad's model, or 0
	data    Data
	offered *recipe.Model // the pad's, as last seen
	version int
}

// Subject is the model under inspection, and what is known of it whatever the sample.
type Subject struct {
	Model   *recipe.Model
	Survey  *inspect.Survey
	Problem string // why there is no survey
	Weights *inspect.Gallery
	Ideals  *inspect.Ideals

	inspector *nn.Inspector
}

// Version changes whenever anything that the view shows does.
func (n *Inspection) Version() int { return n.version }

// Look changes the lens.
func (n *Inspection) Look(lens Lens) { n.Lens = lens; n.version++ }

// Open shows a cell's digits or, for nil, the surest mistakes, and picks the first of them.
func (n *Inspection) Open(cell *inspect.Cell) {
	n.Cell = cell
	n.version++
	if digits := n.Digits(); len(digits) > 0 {
		n.Pick(digits[0])
	}
}

// Digits returns the test digits on offer.
func (n *Inspection) Digits() []*inspect.Digit {
	if n.Subject.Survey == nil {
		return nil
	}
	return n.Subject.Survey.Open(n.Cell)
}

// Pick chooses the sample: a test digit or, for nil, the drawing.
func (n *Inspection) Pick(digit *inspect.Digit) { n.picked, n.Sample = digit, nil; n.version++ }

// Drawing returns the pad's picture, or nil if the pad is blank.
func (n *Inspection) Drawing() []byte { return n.drawn }

// Held reports whether the model is being trained, and so is shown as it was earlier.
func (n *Inspection) Held() bool { return n.run != 0 }

// Behind reports whether training has brought newer weights than those shown.
func (n *Inspection) Behind() bool { return n.offered != n.Subject.Model }

// Refresh starts again from the pad's model.
func (n *Inspection) Refresh() {
	if n.Subject != nil && !alike(n.Subject.Model, n.offered) {
		n.picked = nil
	}
	n.Subject, n.Sample, n.Cell = &Subject{Model: n.offered}, nil, nil
	n.version++
}

// alike reports whether two models take the same pictures, and have the same classes.
func alike(a, b *recipe.Model) bool {
	return a.Format() == b.Format() && slices.Equal(a.Classes, b.Classes)
}

// Inspect brings the inspection up to date with the rest of the page, and works on it for part of a frame.
// Call it before each redraw of the view, and again while the inspection is Busy.
func (p *Page) Inspect() {
	const budget = 10 * time.Millisecond
	n := &p.Inspection
	p.followPad()
	if n.data != p.Data {
		n.data, n.Subject.Problem = p.Data, ""
		if n.Subject.Survey != nil || n.scoring { // those samples are of the earlier data
			n.picked = nil
			n.Refresh()
		}
		n.version++
	}
	if n.Subject.Survey == nil && n.Subject.Problem == "" && !n.scoring && p.Data.Phase == DataReady {
		p.survey(n.Subject)
	}
	n.chooseSample()
	changed := n.Busy
	for began := time.Now(); ; {
		n.Busy = n.work()
		if changed = changed || n.Busy; !n.Busy || time.Since(began) > budget {
			break
		}
	}
	if changed {
		n.version++
	}
}

// followPad takes up the pad's drawing and model. While a run trains, the model is held still,
// as pictures that changed several times a second could not be read, and scoring would slow the run.
func (p *Page) followPad() {
	n, reader := &p.Inspection, p.Pad.Chosen()
	model, run := p.Pad.Model(reader), 0
	if reader == Yours && p.Run != nil && p.Run.Phase == Training {
		run = p.Run.ID
	}
	held := run != 0 && run == n.run
	if model != n.offered || run != n.run {
		n.version++
	}
	n.offered, n.run = model, run
	if n.Subject == nil || n.Behind() && (!held || !alike(n.Subject.Model, model)) {
		n.Refresh()
	}
	var drawn []byte
	if focus := p.Pad.Focus(); focus != nil {
		drawn = focus.Picture
	}
	if !bytes.Equal(drawn, n.drawn) {
		n.drawn, n.Example = bytes.Clone(drawn), p.Pad.Example()
		n.Pick(nil)
	}
}

// survey has the worker score a subject. An answer that comes late goes to its own subject, which is no longer shown.
func (p *Page) survey(subject *Subject) {
	n := &p.Inspection
	answer := func(reply, pixels []byte, err error) {
		survey := new(inspect.Survey)
		if err == nil {
			err = json.Unmarshal(reply, survey)
		}
		if err == nil {
			err = survey.Attach(pixels, subject.Model.Height*subject.Model.Width)
		}
		if err == nil {
			subject.Survey = survey
		} else {
			subject.Problem = sentence(err.Error())
		}
		n.scoring = false
		n.version++
	}
	n.scoring = true
	var file bytes.Buffer
	if err := modelfile.Write(&file, subject.Model); err != nil {
		answer(nil, nil, err)
		return
	}
	p.Ask("survey", nil, file.Bytes(), answer)
}

// work does one short piece of what the lens needs, and reports whether there was any.
func (n *Inspection) work() bool {
	subject, sample, model := n.Subject, n.Sample, n.Subject.Model
	switch {
	case model.Network() == nil, sample == nil && n.Lens != WeightsLens:
		return false
	case subject.inspector == nil:
		subject.inspector = model.Inspect()
	case n.Lens != WeightsLens:
		return sample.work(n.Lens, subject)
	case subject.Weights == nil:
		weights := inspect.FirstWeights(model.Network().Plan(), model.Tensors()[0].Values, model.Classes)
		subject.Weights = &weights
		subject.Ideals = inspect.NewIdeals(subject.inspector, model.Classes, model.Height, model.Width)
		subject.Ideals.Advance()
	case subject.Ideals.Fraction() < 1:
		subject.Ideals.Advance()
	default:
		return false
	}
	return true
}
