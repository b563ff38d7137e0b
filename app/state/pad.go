package state

import (
	"math"
	"slices"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

// Reader names one of the two models that read the pad.
type Reader int

// The readers, in the order in which they are shown.
const (
	Starter Reader = iota
	Yours
	readerCount
)

// Reading is one model's answer.
type Reading struct {
	Digits        string    // empty when there is nothing to read, or no model
	Best          int       // index of Digits in Probabilities
	Probabilities []float32 // by class; valid until the pad next changes
}

// Confidence is the probability of the answer, or 0 without one.
func (r Reading) Confidence() float64 {
	if r.Digits == "" {
		return 0
	}
	return float64(r.Probabilities[r.Best])
}

// Pad is a drawing, in coordinates from 0 to 1, and what the models make of it.
type Pad struct {
	drawing  ink.Drawing
	cleared  ink.Drawing // what Undo brings back straight after Clear
	input    [ink.Side * ink.Side]byte
	models   [readerCount]*recipe.Model
	readings [readerCount]Reading
	chosen   Reader
	version  int
}

// Drawing returns the strokes so far.
func (p *Pad) Drawing() ink.Drawing { return p.drawing }

// Empty reports whether nothing is drawn.
func (p *Pad) Empty() bool { return len(p.drawing) == 0 }

// Input returns the picture that the models received.
func (p *Pad) Input() []byte { return p.input[:] }

// Model returns a reader's model; Yours is nil until something has been trained.
func (p *Pad) Model(r Reader) *recipe.Model { return p.models[r] }

// Reading returns a reader's answer.
func (p *Pad) Reading(r Reader) Reading { return p.readings[r] }

// Chosen returns the reader whose answer is shown large.
func (p *Pad) Chosen() Reader { return p.chosen }

// Version changes whenever anything about the pad does.
func (p *Pad) Version() int { return p.version }

// Choose shows a reader's answer large, if it has a model.
func (p *Pad) Choose(r Reader) {
	if p.models[r] != nil {
		p.chosen = r
		p.version++
	}
}

// Begin starts a stroke.
func (p *Pad) Begin(at ink.Point) {
	p.drawing, p.cleared = append(p.drawing, ink.Stroke{at}), nil
	p.read()
}

// Extend continues the last stroke, and returns the new part of it with the point that it leads on from.
func (p *Pad) Extend(points ...ink.Point) ink.Stroke {
	const nearest = 0.003 // closer points add work and no shape
	if p.Empty() {
		return nil
	}
	stroke := &p.drawing[len(p.drawing)-1]
	before := len(*stroke)
	for _, point := range points {
		if last := (*stroke)[len(*stroke)-1]; math.Hypot(point.X-last.X, point.Y-last.Y) >= nearest {
			*stroke = append(*stroke, point)
		}
	}
	if len(*stroke) == before {
		return nil
	}
	p.read()
	return (*stroke)[before-1:]
}

// CanUndo reports whether Undo would change anything.
func (p *Pad) CanUndo() bool { return !p.Empty() || p.cleared != nil }

// Undo takes back the last stroke, or a Clear.
func (p *Pad) Undo() {
	if p.Empty() {
		p.drawing, p.cleared = p.cleared, nil
	} else {
		p.drawing = p.drawing[:len(p.drawing)-1]
	}
	p.read()
}

// Clear wipes the pad.
func (p *Pad) Clear() {
	if !p.Empty() {
		p.drawing, p.cleared = nil, p.drawing
		p.read()
	}
}

// Rehearse reads a stroke that nobody sees, and changes nothing.
func (p *Pad) Rehearse() {
	var spare Pad
	spare.setModel(Starter, p.models[Starter])
	spare.Begin(ink.Point{})
	spare.Extend(ink.Point{X: 1, Y: 1})
}

func (p *Pad) setModel(r Reader, model *recipe.Model) {
	p.models[r], p.readings[r] = model, Reading{}
	if model == nil {
		p.chosen = Starter
	} else {
		p.readings[r].Probabilities = make([]float32, len(model.Classes))
	}
	p.readWith(r)
}

func (p *Pad) read() {
	p.input = p.drawing.Digit()
	for r := range readerCount {
		p.readWith(r)
	}
}

func (p *Pad) readWith(r Reader) {
	p.version++
	model, reading := p.models[r], &p.readings[r]
	reading.Digits = ""
	clear(reading.Probabilities)
	if model == nil || p.Empty() {
		return
	}
	model.Predict(p.input[:], reading.Probabilities)
	best := slices.Index(reading.Probabilities, slices.Max(reading.Probabilities))
	if best < 0 { // NaN: weights on their way to diverging
		clear(reading.Probabilities)
		return
	}
	reading.Best, reading.Digits = best, model.Classes[best]
}
