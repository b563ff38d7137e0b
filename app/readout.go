package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/ink"
)

// readout paints the guess, the bars, the network's input and each reader's answer.
type readout struct {
	painted        int // the pad's version
	guess          *slot
	bars           []bar
	digits, chance []*slot // by reader

	input, image ui.Value
	rgba         [4 * ink.Side * ink.Side]byte
}

type bar struct{ best, length, chance *slot }

// slot is one value in the DOM, which is written only when it changes.
type slot struct {
	write   func(string)
	value   string
	written bool
}

func (s *slot) set(value string) {
	if !s.written || value != s.value {
		s.value, s.written = value, true
		s.write(value)
	}
}

func property(object ui.Value, name string) *slot {
	return &slot{write: func(value string) { object.Set(name, value) }}
}

func newReadout(card ui.Value) *readout {
	find := func(parent ui.Value, selector string) ui.Value { return parent.Call("querySelector", selector) }
	guess := find(card, ".guess")
	r := &readout{input: find(card, ".input").Call("getContext", "2d")}
	r.image = r.input.Call("createImageData", ink.Side, ink.Side)
	r.guess = &slot{write: func(digits string) {
		guess.Set("textContent", digits)
		guess.Call("setAttribute", "data-digits", digits)
	}}
	rows := card.Call("querySelectorAll", ".bars li")
	for i := range rows.Length() {
		row := rows.Index(i)
		fill := find(row, ".fill").Get("style")
		r.bars = append(r.bars, bar{
			best:   property(row, "className"),
			length: &slot{write: func(percent string) { fill.Call("setProperty", "--chance", percent) }},
			chance: property(find(row, ".chance"), "textContent"),
		})
	}
	readers := card.Call("querySelectorAll", ".reader")
	for i := range readers.Length() {
		r.digits = append(r.digits, property(find(readers.Index(i), ".reader-digit"), "textContent"))
		r.chance = append(r.chance, property(find(readers.Index(i), ".reader-chance"), "textContent"))
	}
	return r
}

func (r *readout) paint(pad *state.Pad) {
	if r.painted == pad.Version() {
		return
	}
	r.painted = pad.Version()

	chosen := pad.Reading(pad.Chosen())
	r.guess.set(chosen.Digits)
	for class, probability := range chosen.Probabilities {
		percent, best := state.Percent(float64(probability), 0), ""
		if chosen.Digits != "" && class == chosen.Best {
			best = "best"
		}
		r.bars[class].best.set(best)
		r.bars[class].length.set(percent)
		r.bars[class].chance.set(percent)
	}
	for i := range r.digits {
		reading, chance := pad.Reading(state.Reader(i)), ""
		if reading.Digits != "" {
			chance = state.Percent(reading.Confidence(), 0)
		}
		r.digits[i].set(reading.Digits)
		r.chance[i].set(chance)
	}

	for i, darkness := range pad.Input() { // white, as opaque as the ink is dark
		copy(r.rgba[4*i:], []byte{255, 255, 255, darkness})
	}
	ui.CopyBytesToJS(r.image.Get("data"), r.rgba[:])
	r.input.Call("putImageData", r.image, 0, 0)
}
