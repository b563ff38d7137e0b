package app

import (
	"fmt"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
)

// step walks through one training step on the sample.
func (p *inspectPanel) step() ui.UI {
	n := &p.page.Inspection
	aside := box("inspect-stack step-aside", p.chooser(), p.why())
	lesson := n.Sample.Lesson
	if lesson == nil {
		return box("inspect-pair inspect-aside", aside, notice("Taking the step…", "A large network takes a moment."))
	}
	at := n.Stop()
	stop := lesson.Stops[at]
	stage := lesson.Stage(stop)
	var lines []ui.UI
	for _, line := range stage.Lines {
		lines = append(lines, box("formula", ui.B().Text(line.Formula), ui.Span().Text(line.Worked)))
	}
	var drawn ui.UI
	if g := stage.Gallery; g.Pictures != nil {
		drawn = box("inspect-layer", ui.B().Text(g.Title), tiles(g), signKey("Above zero", "Below zero"))
	}
	return box("inspect-pair inspect-aside",
		aside,
		inspectCard("lesson", "One step of learning",
			"The engine learns that this "+p.noun()+" is "+n.Subject.Model.Classes[n.Sample.Label]+". Every number is its own, rounded for the page.",
			p.stepControls(lesson, at),
			box("", ui.B().DataSet("testid", "stage").Role("status").Text(fmt.Sprintf("%d of %d · %s", at+1, len(lesson.Stops), stage.Title)),
				ui.P().Text(stage.About)),
			box("formulas", append([]ui.UI{note("The formula, and the numbers for " + stage.Example)}, lines...)...).DataSet("testid", "formulas"),
			box("stage-values", numberTable(stage.Table), box("inspect-stack", drawn, note(stage.Gallery.Note))),
		),
	)
}

func (p *inspectPanel) stepControls(lesson *inspect.Lesson, at int) ui.UI {
	n := &p.page.Inspection
	// The handlers outlive this lesson, so they look up the one in hand.
	move := func(to func(stops []inspect.Stop) int) func() {
		return func() {
			if n.Sample != nil && n.Sample.Lesson != nil {
				n.GoTo(to(n.Sample.Lesson.Stops))
			}
		}
	}
	var phases []ui.UI
	for phase := range inspect.Outcome + 1 {
		phases = append(phases, toggle("phase-"+strings.ToLower(phase.String()), phase.String(), lesson.Stops[at].Phase == phase,
			move(func(stops []inspect.Stop) (first int) {
				for stops[first].Phase != phase {
					first++
				}
				return first
			})))
	}
	next := "Next"
	if at == len(lesson.Stops)-1 {
		next = "Start again"
	}
	return box("step-controls",
		box("switch", phases...).Role("group").Aria("label", "Part of the step"),
		box("row",
			button("step-back", "Back", move(func([]inspect.Stop) int { return n.Stop() - 1 })).Disabled(at == 0),
			button("step-next", next, move(func(stops []inspect.Stop) int { return (n.Stop() + 1) % len(stops) })).Class("primary"),
		),
	)
}

func numberTable(table [][]string) ui.UI {
	rows := make([]ui.UI, len(table))
	for i, texts := range table {
		cells := make([]ui.UI, len(texts))
		for j, text := range texts {
			if i == 0 {
				cells[j] = ui.Th().Scope("col").Text(text)
			} else {
				cells[j] = ui.Td().Text(text)
			}
		}
		rows[i] = ui.Tr().Body(cells...)
	}
	return ui.Table().Class("stage-table").Body(ui.THead().Body(rows[0]), ui.TBody().Body(rows[1:]...))
}
