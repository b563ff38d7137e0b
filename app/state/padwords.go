package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/reading"
)

// Name is how one of a reader's digits is shown: its class, or a question mark if the model is not sure.
func (p *Pad) Name(r Reader, digit *reading.Digit) string {
	if !digit.Sure {
		return "?"
	}
	return p.Model(r).Classes[digit.Best]
}

// Shown is a reader's answer, with a question mark for each digit that it is not sure of.
func (p *Pad) Shown(r Reader) string {
	var names []string
	for i := range p.readings[r].Digits {
		names = append(names, p.Name(r, &p.readings[r].Digits[i]))
	}
	if names == nil {
		return ""
	}
	return strings.Join(names, p.Model(r).Separator())
}

// Invitation says what to draw for the chosen model, and how.
func (p *Pad) Invitation() (title, help string) {
	const anyhow = "Any size, by mouse, finger or pen."
	switch model := p.Answering(); {
	case model.Frame.Solid:
		return "Draw one thing", "Close its outline, and it is filled in."
	case model.ReadsDigits():
		return "Draw a digit or a number", anyhow
	}
	return "Draw a character, or a few", anyhow
}

// ReadersHelp explains the two models under the pad.
func (p *Pad) ReadersHelp() string {
	switch {
	case p.Model(Yours) != nil:
		return "Tap one. They can differ, as each had its own examples and random start."
	case !p.Model(Starter).ReadsDigits():
		return "The starter is ready-made. Yours can learn digits, or any data that you open."
	}
	return "The starter has learned from examples. Press Train to watch your own learn."
}

// runnersUp names the likeliest classes of a digit, as in "3, 8 or 5".
func (p *Pad) runnersUp(digit *reading.Digit) string {
	var names []string
	for _, class := range digit.Likeliest(3) {
		names = append(names, p.Answering().Classes[class])
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Remark is a few words on the digit in focus.
func (p *Page) Remark() string {
	focus, digits := p.Pad.Focus(), len(p.Pad.readings[p.Pad.chosen].Digits)
	label, corrected := p.Correction()
	switch {
	case focus == nil:
		return "The pad is blank"
	case corrected:
		return "Kept as your " + strconv.Itoa(label)
	case !focus.Sure:
		return "Perhaps " + p.Pad.runnersUp(focus)
	case digits > 1:
		return Capital(p.Pad.Answering().Noun()) + " " + strconv.Itoa(p.Pad.focus+1) + " of " + strconv.Itoa(digits) + " looks like " + p.Pad.Name(p.Pad.chosen, focus)
	}
	return "It looks like " + p.Pad.Name(p.Pad.chosen, focus)
}

// Spoken is the chosen answer for a screen reader.
func (p *Pad) Spoken() string {
	if p.example != nil {
		return p.example.Title() + ". " + p.spokenGuess()
	}
	return p.spokenGuess()
}

func (p *Pad) spokenGuess() string {
	read := p.readings[p.chosen]
	doubt := slices.IndexFunc(read.Digits, func(d reading.Digit) bool { return !d.Sure })
	switch {
	case read.Text == "":
		return ""
	case read.Sure:
		return "Read as " + read.Text + ", " + Percent(read.Confidence, 0) + " sure."
	case len(read.Digits) == 1:
		return "Not sure. Perhaps " + p.runnersUp(&read.Digits[0]) + "."
	}
	return "Not sure of " + read.Text + ". " + Capital(p.Answering().Noun()) + " " + strconv.Itoa(doubt+1) + " is perhaps " + p.runnersUp(&read.Digits[doubt]) + "."
}
