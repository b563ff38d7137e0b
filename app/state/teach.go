package state

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// Teachable reports whether the chosen model's classes are those of the visitor's set: the digits 0 to 9.
func (p *Pad) Teachable() bool { return !p.Alone && readsOwnDigits(p.Answering()) }

func readsOwnDigits(model *recipe.Model) bool {
	return model.ReadsDigits() && slices.Equal(model.Classes, recipe.DigitClasses())
}

// Correct says which digit the pad's focus really is, and keeps it in the visitor's set.
func (p *Page) Correct(label int) {
	digit := p.Pad.Focus()
	if digit == nil || !p.Pad.Teachable() || p.Pad.example != nil { // a test sample is never learnt from
		return
	}
	p.Handwriting.add(newOwnDigit(label, digit.Strokes))
	p.Handwriting.Open = p.Handwriting.Open || !p.Run.Active() // it would cover the curves
	p.Pad.version++
}

// Correction returns the label that the visitor gave the pad's focus, if any.
func (p *Page) Correction() (label int, ok bool) {
	if digit := p.Pad.Focus(); digit != nil && p.Pad.example == nil && p.Pad.Teachable() && len(p.Handwriting.samples) > 0 {
		if i := p.Handwriting.find(onGrid(digit.Strokes)); i >= 0 {
			return p.Handwriting.samples[i].Label, true
		}
	}
	return 0, false
}

// Lesson is the state of "Learn my handwriting" for the chosen model.
type Lesson struct {
	Headline, Detail  string
	CanLearn, CanUndo bool
	Busy, Failed      bool
}

// Lesson says what learning would do now, or what it did.
func (p *Page) Lesson() Lesson {
	h, reader := &p.Handwriting, p.Pad.chosen
	name, taught := [...]string{"The starter", "Your model"}[reader], p.Pad.taught[reader]
	lesson := Lesson{CanUndo: taught.model != nil && !h.learning, Busy: h.learning}
	instead := ""
	if starter := p.Pad.Model(Starter); readsOwnDigits(starter) && starter.CanLearn() {
		instead = " The starter can learn now."
	}
	switch {
	case h.learning && p.Data.Phase != DataReady:
		lesson.Headline, lesson.Detail = "Fetching MNIST", "It revises those digits while it learns yours."
	case h.learning:
		lesson.Headline, lesson.Detail = "Learning your handwriting", "This takes about a second."
	case reader == Yours && p.Run.Active():
		lesson.Headline, lesson.Detail = "Your model is still training", "Let it finish."+instead
	case !p.Pad.Teachable():
		lesson.Headline, lesson.Detail = name+" does not read the digits 0 to 9", "Those are all that can be taught here."+instead
	case !p.Pad.Model(reader).CanLearn():
		lesson.Headline, lesson.Detail = name+" is not a network", "Only a network can learn a little more."+instead
	case h.problem != "":
		lesson.Headline, lesson.Detail, lesson.Failed, lesson.CanLearn = "It could not learn", h.problem, true, len(h.samples) > 0
	case taught.model != nil:
		lesson.Headline, lesson.Detail = name+" knows your hand", taught.outcome
		if lesson.CanLearn = taught.edition != h.edition && len(h.samples) > 0; lesson.CanLearn {
			lesson.Detail = "Your digits have changed since. Learn again to take them in."
		}
	case len(h.samples) == 0:
		lesson.Headline, lesson.Detail = "Nothing to learn from yet", "Draw a digit, then tap its number beside the bars."
	default:
		lesson.Headline, lesson.Detail, lesson.CanLearn = name+" is ready to learn", "It also revises its training data, so that it forgets little.", true
	}
	return lesson
}

// Learn has the worker fine-tune the chosen model on the visitor's set. It
// always starts from the untaught model, so lessons do not pile up.
func (p *Page) Learn() {
	if !p.Lesson().CanLearn {
		return
	}
	h, reader := &p.Handwriting, p.Pad.chosen
	pupil, edition := p.Pad.models[reader], h.edition
	own := &dataset.Set{Name: "your digits", Height: pupil.Height, Width: pupil.Width, Classes: pupil.Classes}
	for _, sample := range h.samples {
		own.Pixels, own.Labels = append(own.Pixels, pupil.Format().Render(sample.drawing())...), append(own.Labels, byte(sample.Label))
	}
	answer := func(outcome, file []byte, err error) {
		var model *recipe.Model
		if err == nil {
			model, err = modelfile.Read(bytes.NewReader(file))
		}
		h.learning = false
		switch {
		case err != nil:
			h.problem = sentence(err.Error())
		case p.Pad.models[reader] == pupil: // unless a run has replaced it meanwhile
			p.Pad.setTaught(reader, taught{model, edition, describeLesson(outcome, own.Len())})
		}
	}
	h.learning, h.problem = true, ""
	var file bytes.Buffer
	if err := modelfile.Write(&file, pupil); err != nil {
		answer(nil, nil, err)
		return
	}
	p.LoadData() // the worker reads the question once it has the data
	p.Ask("teach", own, file.Bytes(), answer)
}

// describeLesson words the worker's reply: how many samples were right before, and after.
func describeLesson(reply []byte, samples int) string {
	var right [2]int
	if json.Unmarshal(reply, &right) != nil {
		return ""
	}
	return "Your samples read right: " + strconv.Itoa(right[1]) + " of " + strconv.Itoa(samples) + " now, " + strconv.Itoa(right[0]) + " before."
}

// Unlearn brings back the chosen model as it was before it was taught.
func (p *Page) Unlearn() {
	if p.Lesson().CanUndo {
		p.Pad.setTaught(p.Pad.chosen, taught{})
	}
}
