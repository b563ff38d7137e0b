package app

import (
	"slices"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/state"
)

// runTable lists the runs that have ended. Its exported fields tell go-app when to redraw it.
type runTable struct {
	ui.Compo
	page           *state.Page
	Version        int
	Busy, Training bool

	rows   []*state.Record
	naming bool // rows keep their places while a name is typed
}

var runColumns = []struct {
	column   state.Column
	id, name string
}{
	{state.ByNumber, "number", "Run"}, {state.ByName, "name", "Name"}, {state.ByValidation, "validation", "Validation"},
	{state.ByTest, "test", "Test"}, {state.ByTime, "time", "Time"}, {state.BySize, "size", "Size"},
}

func (t *runTable) Render() ui.UI {
	history := &t.page.History
	rows, before, total := history.Rows()
	if !t.naming {
		t.rows = rows
	}
	body := make([]ui.UI, len(t.rows))
	for i, record := range t.rows {
		body[i] = t.row(record)
	}
	about := "Every run that ends gets a line here, from the Train button too."
	if total > 0 {
		about = "Tick up to " + strconv.Itoa(chart.Colours) + " to overlay their curves. Click a name to change it."
	}
	overlay := &runOverlay{history: history}
	for _, record := range history.Overlaid {
		overlay.Runs += strconv.Itoa(record.ID) + record.Name + "\n"
	}
	return ui.Section().Class("card lab-runs").Aria("labelledby", "runs-title").Body(
		ui.Div().Class("card-head").Body(ui.H2().ID("runs-title").Text("Runs"), help("runs-help", about)),
		ui.Table().Class("lab-table").DataSet("testid", "runs").Hidden(total == 0).Body(
			ui.THead().Body(t.headings()), ui.TBody().Body(body...),
		),
		ui.Div().Class("lab-foot").Hidden(total == 0).Body(
			help("runs-count", state.Count(before+1)+" to "+state.Count(before+len(rows))+" of "+state.Count(total)).DataSet("testid", "runs-count"),
			button("overlay-clear", "Untick all", history.ClearOverlay).Hidden(len(history.Overlaid) == 0),
			button("runs-previous", "Previous", func() { history.Turn(-1) }).Disabled(before == 0).Hidden(len(rows) == total),
			button("runs-next", "Next", func() { history.Turn(1) }).Disabled(before+len(rows) == total).Hidden(len(rows) == total),
			button("runs-csv", "Download CSV", func() { downloadResults("runs", history.Outcomes()) }),
		),
		overlay,
	)
}

func (t *runTable) headings() ui.UI {
	history := &t.page.History
	unseen := func(text string) ui.UI { return ui.Th().Scope("col").Body(ui.Span().Class("spoken").Text(text)) }
	cells := []ui.UI{unseen("Overlay")}
	for _, c := range runColumns {
		order := "none"
		if c.column == history.SortedBy {
			if order = "descending"; history.Ascending {
				order = "ascending"
			}
		}
		cells = append(cells, ui.Th().Scope("col").Class("lab-"+c.id).Aria("sort", order).Body(
			button("sort-"+c.id, c.name, func() { history.Sort(c.column) }),
		))
	}
	return ui.Tr().Body(append(cells, unseen("Load"))...)
}

func (t *runTable) row(record *state.Record) ui.UI {
	page, history, id := t.page, &t.page.History, strconv.Itoa(record.ID)
	colour := slices.Index(history.Overlaid, record)
	cells := []ui.UI{
		ui.Td().Body(tickBox("overlay-"+id, "Overlay run "+id, colour >= 0, func() { history.ToggleOverlay(record) }).
			Class("fill-" + strconv.Itoa(colour)).Disabled(!history.CanOverlay(record))),
		ui.Td().Class("lab-number").Text(id),
		ui.Td().Class("lab-name").Body(
			ui.Input().Type("text").DataSet("testid", "name-"+id).Value(record.Name).Title(chart.Describe(record.Recipe)).
				MaxLength(200).Spellcheck(false).Aria("label", "Name of run "+id).
				OnFocus(func(ui.Context, ui.Event) { t.naming = true }).
				OnBlur(func(ui.Context, ui.Event) { t.naming = false }).
				OnChange(func(_ ui.Context, e ui.Event) {
					history.Rename(record, targetValue(e))
					e.Get("target").Set("value", record.Name)
				}, ui.EventScope(id)),
			ui.P().Class("help lab-data").DataSet("testid", "data-"+id).DataSet("other", !page.OnThisData(record.Run)).Text("on "+state.DataName(record.Data)),
		),
	}
	if record.Phase != state.Done {
		return ui.Tr().Body(append(cells, ui.Td().Class("lab-problem").ColSpan(5).Text(record.Failure()))...)
	}
	for _, c := range runColumns[2:] {
		cells = append(cells, ui.Td().Class("lab-"+c.id).Text(record.Cell(c.column)))
	}
	return ui.Tr().Body(append(cells, ui.Td().Class("lab-load").Body(loadButton(page, record)))...)
}

func loadButton(page *state.Page, record *state.Record) ui.UI {
	id, label, about := strconv.Itoa(record.ID), "Load", "Have this model read the pad"
	if !record.HasWeights() {
		label, about = "Retrain", "Its weights are not stored. This trains the very same ones, for the pad."
		if !page.OnThisData(record.Run) {
			about = "Its weights are not stored. To train them again, first open " + state.DataName(record.Data) + "."
		}
	}
	return button("load-"+id, label, func() {
		page.Load(record)
		show(page, state.TrainView)
	}).Title(about).Aria("label", label+" run "+id+" into the pad").Disabled(!page.CanLoad(record))
}

// runOverlay is the curves of the ticked runs.
type runOverlay struct {
	ui.Compo
	history *state.History
	Runs    string
}

func (o *runOverlay) plots() (loss, accuracy chart.Plot) {
	var courses []chart.Course
	for _, record := range o.history.Overlaid {
		courses = append(courses, chart.Course{Name: record.Name, Points: record.Progress.Points})
	}
	return chart.Overlay(courses)
}

func (o *runOverlay) Render() ui.UI {
	if o.Runs == "" {
		return ui.Div().Hidden(true)
	}
	const halfWidth = 580
	loss, accuracy := o.plots()
	figure := func(id string, plot chart.Plot, save ui.UI) ui.UI {
		return ui.Div().Class("lab-figure").Body(plotFigure(id, plot, halfWidth), ui.Div().Class("lab-foot").Body(save))
	}
	return ui.Div().Class("lab-overlay").DataSet("testid", "overlay").Body(
		figure("overlay-loss", loss, savePlot("loss", func() chart.Plot { plot, _ := o.plots(); return plot })),
		figure("overlay-accuracy", accuracy, savePlot("accuracy", func() chart.Plot { _, plot := o.plots(); return plot })),
	)
}
