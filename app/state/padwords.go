package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/reading"
)

// Name is how a digit is shown: its class, or a question mark if the model is not sure.
func (p *Pad) Name(digit *reading.Digit) string {
	if !digit.Sure {
		return "?"
	}
	return p.models[Starter].Classes[digit.Best]
}

// Shown is a reader's answer, with a question mark for each digit that it is not sure of.
func (p *Pad) Shown(r Reader) string {
	var text strings.Builder
	for i := range p.readings[r].Digits {
		text.WriteString(p.Name(&p.readings[r].Digits[i]))
	}
	return text.String()
}

// runnersUp names the likeliest classes of a digit, as in "3, 8 or 5".
func (p *Pad) runnersUp(digit *reading.Digit) string {
	var names []string
	for _, class := range digit.Likeliest(3) {
		names = append(names, p.models[Starter].Classes[class])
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
		return "Digit " + strconv.Itoa(p.Pad.focus+1) + " of " + strconv.Itoa(digits) + " looks like " + p.Pad.Name(focus)
	}
	return "It looks like " + p.Pad.Name(focus)
}

// Spoken is the chosen answer for a screen reader.
func (p *Pad) Spoken() string {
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
	return "Not sure of " + read.Text + ". Digit " + strconv.Itoa(doubt+1) + " is perhaps " + p.runnersUp(&read.Digits[doubt]) + "."
}
