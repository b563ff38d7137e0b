package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/state"
)

func compareView(page *state.Page) ui.UI {
	var rows []ui.UI
	for _, contender := range page.Contenders() {
		rows = append(rows, contenderRow(page, contender))
	}
	return ui.Div().Class("view compare").Body(
		ui.Section().Class("card").Aria("labelledby", "compare-title").Body(
			ui.Div().Class("card-head").Body(
				ui.H2().ID("compare-title").Text("Compare the presets"),
				help("compare-help", "On "+state.DataName(page.Data.Identity)+". Accuracy bars run from "+state.Percent(page.Comparison.Floor(), 0)+" to 100%."),
			),
			ui.Ul().Class("contenders").Body(rows...),
			button("compare-start", "Train the ticked presets", page.Compare).Class("primary").Disabled(!page.CanCompare()),
		),
		ui.Section().Class("card lab-result").Aria("label", "Result of the comparison").Body(
			batchStatus(page, page.Comparison.Batch, "compare", state.Status{
				Headline: "What does accuracy cost?", Detail: "Every figure here is measured on your machine, in this tab.",
			}),
			&tradeoff{page: page, Version: page.History.Version, Results: len(page.Compared())},
		),
	)
}

func contenderRow(page *state.Page, c *state.Contender) ui.UI {
	row := ui.Li().DataSet("testid", "contender-"+c.Name)
	parts := []ui.UI{
		tickBox("pick-"+c.Name, "Train "+c.Name, c.Picked, func() { c.Picked = !c.Picked }).Disabled(page.Comparison.Batch.Active()),
		ui.Div().Class("contender-name").Body(
			ui.B().Text(c.Name), ui.Span().Class("contender-warning").Text(c.Warning), ui.P().Class("help").Text(c.Help),
		),
	}
	measure := func(name, value string, share float64) ui.HTMLDiv {
		return ui.Div().Class("measure").Body(
			ui.Span().Class("help").Text(name), ui.B().Text(value), ui.Progress().Max(1).Value(share).Aria("hidden", true),
		)
	}
	record := c.Record
	if record != nil {
		row.DataSet("state", string(record.Phase))
	}
	switch {
	case record == nil:
		parts = append(parts, measure("Not trained yet", "", 0).Class("measure-whole"))
	case record.Phase == state.Done:
		result := func(name string, column state.Column) ui.UI {
			return measure(name, record.Cell(column), page.Comparison.Share(record, column))
		}
		parts = append(parts, result("Test accuracy", state.ByTest), result("Time", state.ByTime), result("Size", state.BySize))
	case record.Phase == state.Failed:
		parts = append(parts, ui.P().Class("help lab-problem measure-whole").Text(record.Failure()))
	case record.Active():
		parts = append(parts, measure("Training", state.Percent(record.Fraction(), 0), record.Fraction()).Class("measure-whole"))
	default:
		parts = append(parts, measure("Waiting for its turn", "", 0).Class("measure-whole"))
	}
	return row.Body(parts...)
}

// tradeoff plots the presets' results. Its exported fields tell go-app when to redraw it.
type tradeoff struct {
	ui.Compo
	page             *state.Page
	Version, Results int
}

func (t *tradeoff) Render() ui.UI {
	const width = 500
	page := t.page
	if t.Results == 0 {
		return ui.Div().Class("lab-empty").Body(help("compare-empty",
			"Tick some presets and train them. They take turns, so that each has the machine to itself and their times are fair."))
	}
	plot := func() chart.Plot { return chart.Tradeoff(page.Compared()) }
	return ui.Div().Class("lab-figure").DataSet("testid", "compare-plot").Body(
		plotFigure("compare", plot(), width),
		ui.Div().Class("lab-foot").Body(
			help("compare-note", "One run each. To try one on the pad, load it from the runs in Experiments."),
			savePlot("compare", plot),
			button("compare-csv", "Download CSV", func() { downloadResults("presets", page.Compared()) }),
		),
	)
}
