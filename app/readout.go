package app

import (
	"strconv"
	"unicode/utf8"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/reading"
)

// readout paints the guess, the boxes, the bars, the network's input and each reader's answer.
type readout struct {
	painted [2]int // the pad's version, and the edition of the visitor's set

	guess, digits, sure, length *slot
	caption, remark             *slot
	nameLength                  *slot
	bars                        []bar
	readers                     []readerSlots

	frames ui.Value // holds the boxes
	boxes  []digitBox

	input, image  ui.Value
	height, width int // of the image
	rgba          []byte
}

type (
	bar         struct{ class, name, tip, length, chance *slot }
	readerSlots struct{ digits, chance *slot }
	digitBox    struct{ class, place, label *slot }
)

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

func variable(element ui.Value, name string) *slot {
	style := element.Get("style")
	return &slot{write: func(value string) { style.Call("setProperty", name, value) }}
}

func newReadout(card ui.Value) *readout {
	find := func(parent ui.Value, selector string) ui.Value { return parent.Call("querySelector", selector) }
	text := func(parent ui.Value, selector string) *slot { return property(find(parent, selector), "textContent") }
	guess := find(card, ".guess")
	r := &readout{
		guess: property(guess, "textContent"), length: variable(guess, "--length"),
		digits: property(guess.Get("dataset"), "digits"), sure: property(guess.Get("dataset"), "sure"),
		caption: text(card, ".guess + figcaption"), remark: text(card, ".remark b"),
		nameLength: variable(find(card, ".bars"), "--name"),
		frames:     find(card, ".boxes"), input: find(card, ".input").Call("getContext", "2d"),
	}
	rows := card.Call("querySelectorAll", ".bars li")
	for i := range rows.Length() {
		row := rows.Index(i)
		r.bars = append(r.bars, bar{
			property(row, "className"), text(row, "b"), property(row, "title"), variable(find(row, ".fill"), "--chance"), text(row, ".chance"),
		})
	}
	readers := card.Call("querySelectorAll", ".reader")
	for i := range readers.Length() {
		r.readers = append(r.readers, readerSlots{text(readers.Index(i), ".reader-digit"), text(readers.Index(i), ".reader-chance")})
	}
	return r
}

func (r *readout) paint(page *state.Page) {
	pad := &page.Pad
	version := [2]int{pad.Version(), page.Handwriting.Edition()}
	if r.painted == version {
		return
	}
	r.painted = version

	chosen, caption := pad.Reading(pad.Chosen()), "Its guess"
	if !chosen.Sure && len(chosen.Digits) > 0 {
		caption = "Not sure"
	}
	shown := pad.Shown(pad.Chosen())
	r.guess.set(shown)
	r.length.set(strconv.Itoa(max(1, utf8.RuneCountInString(shown))))
	r.digits.set(chosen.Text)
	r.sure.set(strconv.FormatBool(chosen.Sure))
	r.caption.set(caption)
	r.remark.set(page.Remark())
	r.paintBars(page)
	if pad.Example() == nil {
		r.paintBoxes(pad, chosen.Digits)
	}
	for i, slots := range r.readers {
		read, chance := pad.Reading(state.Reader(i)), ""
		if read.Text != "" {
			chance = state.Percent(read.Confidence, 0)
		}
		slots.digits.set(pad.Shown(state.Reader(i)))
		slots.chance.set(chance)
	}
	r.paintInput(pad)
}

func (r *readout) paintInput(pad *state.Pad) {
	if model := pad.Answering(); model.Height != r.height || model.Width != r.width {
		r.height, r.width, r.rgba = model.Height, model.Width, make([]byte, 4*model.Height*model.Width)
		r.input.Get("canvas").Set("height", r.height)
		r.input.Get("canvas").Set("width", r.width)
		r.image = r.input.Call("createImageData", r.width, r.height)
	}
	whiteInk(r.rgba, pad.Input())
	ui.CopyBytesToJS(r.image.Get("data"), r.rgba)
	r.input.Call("putImageData", r.image, 0, 0)
}

// whiteInk turns a picture into white that is as opaque as the ink is dark.
func whiteInk(rgba, picture []byte) {
	for i, darkness := range picture {
		copy(rgba[4*i:], []byte{255, 255, 255, darkness})
	}
}

func (r *readout) paintBars(page *state.Page) {
	focus := page.Pad.Focus()
	label, corrected := page.Correction()
	classes, names, longest := page.Pad.Bars(), page.Pad.Answering().Classes, 0
	for _, name := range names {
		longest = max(longest, utf8.RuneCountInString(name))
	}
	r.nameLength.set(strconv.Itoa(longest))
	for _, spare := range r.bars[len(classes):] {
		spare.class.set("spare")
	}
	for row, class := range classes {
		bar := r.bars[row]
		bar.name.set(names[class])
		bar.tip.set(names[class])
		percent, marks := "0%", ""
		if focus != nil {
			percent = state.Percent(float64(focus.Probabilities[class]), 0)
			if focus.Sure && class == focus.Best {
				marks = "best"
			}
		}
		if corrected && class == label {
			marks += " named"
		}
		bar.class.set(marks)
		bar.length.set(percent)
		bar.chance.set(percent)
	}
}

func (r *readout) paintBoxes(pad *state.Pad, digits []reading.Digit) {
	for len(r.boxes) < len(digits) {
		element := ui.Window().Get("document").Call("createElement", "span")
		r.frames.Call("append", element)
		r.boxes = append(r.boxes, digitBox{
			property(element, "className"), property(element.Get("style"), "cssText"), property(element.Get("dataset"), "label"),
		})
	}
	for _, spare := range r.boxes[len(digits):] {
		spare.class.set("")
	}
	const margin = 0.03 // clears the pen
	percent := func(fraction float64) string {
		return strconv.FormatFloat(100*max(fraction-margin, 0), 'f', 1, 64) + "% "
	}
	for i := range digits {
		digit, class := &digits[i], "digit-box"
		if digit == pad.Focus() {
			class += " focus"
		}
		if !digit.Sure {
			class += " unsure"
		}
		if digit.Box.Low.Y < 0.1 {
			class += " high"
		}
		low, high := digit.Box.Low, digit.Box.High
		r.boxes[i].class.set(class)
		r.boxes[i].place.set("inset:" + percent(low.Y) + percent(1-high.X) + percent(1-high.Y) + percent(low.X))
		r.boxes[i].label.set(pad.Name(pad.Chosen(), digit))
	}
}
