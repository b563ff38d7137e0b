package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/chart"
)

// plotView is a chart, and a button that lays its numbers over it as a table.
type plotView struct {
	ui.Compo
	ID, Title string
	SVG       func() string
	Table     func() [][]string
	tabled    bool
}

func plotFigure(id string, plot chart.Plot, widthOnLaptop int) ui.UI {
	return &plotView{
		ID: id, Title: plot.Title,
		SVG: func() string { return plot.SVG(plotWidth(widthOnLaptop)) }, Table: func() [][]string { return plot.Table },
	}
}

// OnResize implements ui.Resizer, so that a phone that is turned gets a plot of the right width.
func (v *plotView) OnResize(ctx ui.Context) { ctx.Update() }

func (v *plotView) Render() ui.UI {
	var table ui.UI
	if v.tabled {
		table = box("plot-table", numberTable(v.Table())).DataSet("testid", v.ID+"-numbers").TabIndex(0).Role("group").Aria("label", v.Title)
	}
	return box("plot-view",
		ui.Raw(v.SVG()), // chart escapes its text
		toggle(v.ID+"-table", "Table", v.tabled, func() { v.tabled = !v.tabled }).Aria("label", "Table of "+v.Title),
		table,
	)
}

// plotWidth keeps a plot's text legible on a phone.
func plotWidth(onLaptop int) int {
	if ui.Window().Get("innerWidth").Int() <= 560 {
		return chart.Narrow
	}
	return onLaptop
}
