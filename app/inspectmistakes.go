package app

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/state"
)

func (p *inspectPanel) mistakes() ui.UI {
	n := &p.page.Inspection
	if n.Subject.Survey == nil {
		return box("inspect-pair", p.waiting(), box("inspect-stack", p.why()))
	}
	return box("inspect-pair inspect-level", p.matrix(), box("inspect-stack", p.opened(), p.why()))
}

func (p *inspectPanel) matrix() ui.UI {
	const mostClasses, shades = 16, 4
	n := &p.page.Inspection
	survey, names := n.Subject.Survey, n.Subject.Model.Classes
	classes := survey.Hardest(mostClasses)
	mistakes, samples, commonest := survey.Totals()
	heading := func(scope, text string) ui.HTMLTh { return ui.Th().Scope(scope).Title(text).Body(ui.Span().Text(text)) }
	share := func(part, whole int) ui.UI {
		text := "–"
		if whole > 0 {
			text = strconv.FormatFloat(100*float64(part)/float64(whole), 'f', 1, 64)
		}
		return ui.Td().Class("ratio").Title(fmt.Sprintf("%d of %d", part, whole)).Text(text)
	}
	cell := func(at inspect.Cell) ui.UI {
		count := survey.Counts[at.Label][at.Guess]
		if count == 0 {
			return ui.Td().Class("none").Body(ui.Span().Class("spoken").Text("0"))
		}
		shade, says := "right", fmt.Sprintf("%s read as %s: %d", names[at.Label], names[at.Guess], count)
		if at.Label != at.Guess {
			shade = strconv.Itoa(int(math.Ceil(shades * float64(count) / float64(commonest))))
		}
		return ui.Td().Body(toggle(fmt.Sprintf("cell-%d-%d", at.Label, at.Guess), strconv.Itoa(count), n.Cell != nil && *n.Cell == at,
			func() { n.Open(&at) }).DataSet("shade", shade).Title(says).Aria("label", says))
	}

	top, bottom := []ui.UI{ui.Td()}, []ui.UI{heading("row", "Prec. %").Class("ratio").Title("Precision")}
	var rows []ui.UI
	for _, label := range classes {
		right, labelled, guessed := survey.Class(label)
		top, bottom = append(top, heading("col", names[label])), append(bottom, share(right, guessed))
		row := []ui.UI{heading("row", names[label])}
		for _, guess := range classes {
			row = append(row, cell(inspect.Cell{Label: label, Guess: guess}))
		}
		rows = append(rows, ui.Tr().Body(append(row, share(right, labelled))...))
	}
	about := fmt.Sprintf("Rows are what a %s is, and columns what it was read as. Pick a cell to see its %[1]ss.", p.noun())
	if len(classes) < len(names) {
		about += fmt.Sprintf(" These are the %d most confused of %d classes.", len(classes), len(names))
	}
	if survey.Foreign {
		about += " The model was trained on other data, and if that held some of these samples, the score flatters it."
	}
	title := fmt.Sprintf("%s mistakes in %s test %ss", state.Count(mistakes), state.Count(samples), p.noun())
	if mistakes == 1 {
		title = "1 mistake in " + state.Count(samples) + " test " + p.noun() + "s"
	}
	return inspectCard("matrix", title, about,
		box("matrix", ui.Table().Aria("label", "Confusion matrix").Body(
			ui.THead().Body(ui.Tr().Body(append(top, heading("col", "Recall %").Class("ratio"))...)),
			ui.TBody().Body(append(rows, ui.Tr().Body(append(bottom, share(samples-mistakes, samples))...))...),
		)).DataSet("words", areWords(names)).DataSet("many", len(classes) > 10),
		note("Recall: how many of a class were found. Precision: how often that answer was right. The corner is the accuracy."),
	)
}

// areWords reports whether some class's name is too long for a narrow column.
func areWords(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return utf8.RuneCountInString(name) > 2 })
}

// opened shows the digits of the open cell, or the surest mistakes.
func (p *inspectPanel) opened() ui.UI {
	n := &p.page.Inspection
	digits, names := n.Digits(), n.Subject.Model.Classes
	title, about := "Its most confident mistakes", "What each is → what it was read as. Pick one to see why."
	if len(digits) == 0 {
		about = "There are none."
	}
	var back ui.UI
	if cell := n.Cell; cell != nil {
		order, count := "most", n.Subject.Survey.Counts[cell.Label][cell.Guess]
		if cell.Label == cell.Guess {
			order = "least"
		}
		title, about = names[cell.Label]+" read as "+names[cell.Guess], state.Count(count)+" in all, the "+order+" confident first."
		if len(digits) < count {
			about = fmt.Sprintf("The %d %s confident of %s.", len(digits), order, state.Count(count))
		}
		back = button("all-mistakes", "All mistakes", func() { n.Open(nil) }).Class("corner")
	}
	return inspectCard("opened", title, about, p.picker(inspect.MostDigits, false), back)
}

// picker offers test digits, and the drawing if asked to, as the sample.
func (p *inspectPanel) picker(most int, withDrawing bool) ui.UI {
	n := &p.page.Inspection
	model, current := n.Subject.Model, -1
	if n.Sample != nil && n.Sample.Digit != nil {
		current = n.Sample.Digit.Index
	}
	var choices []ui.UI
	offer := func(id string, picture []byte, caption, says string, on bool, pick func()) {
		choices = append(choices, toggle(id, "", on, pick).Title(says).Aria("label", caption+": "+says).Body(
			pixels(inspect.Ink(picture, model.Width)), ui.Span().Text(caption)))
	}
	if withDrawing && n.Drawing() != nil {
		offer("pick-drawing", n.Drawing(), "Yours", p.onPad(), current < 0, func() { n.Pick(nil) })
	}
	for i, d := range n.Digits() {
		if len(choices) < most {
			label, guess := model.Classes[d.Label], model.Classes[d.Guess]
			says := fmt.Sprintf("Test %s %d: %s read as %s, %s sure", p.noun(), d.Index+1, label, guess, state.Percent(float64(d.Confidence), 1))
			if areWords(model.Classes) {
				label += "\n"
			}
			offer("pick-"+strconv.Itoa(i), d.Pixels, label+"→"+guess, says, d.Index == current, func() {
				if digits := n.Digits(); i < len(digits) { // go-app keeps this handler when the digits change
					n.Pick(digits[i])
				}
			})
		}
	}
	return box("picker", choices...).Role("group").Aria("label", "Sample to inspect").DataSet("words", areWords(model.Classes))
}
