package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"
)

const svmAbout = "A support vector classifier has no layers, epochs or curves. It finds one border for each pair of classes, and the borders vote."

// pairGrid stands in for the curves of a support vector classifier: a cell for each pair of classes, lit once it is fitted.
type pairGrid struct {
	ui.Compo
	Classes []string
	Fitted  int
}

func (g *pairGrid) Render() ui.UI {
	const mostClasses = 16 // beyond that, the pairs are too many to show
	var cells []ui.UI
	for i, first := range g.Classes {
		if len(g.Classes) > mostClasses {
			break
		}
		for _, second := range g.Classes[i+1:] {
			cells = append(cells, ui.Li().DataSet("fitted", len(cells) < g.Fitted).Text(first+"·"+second))
		}
	}
	return ui.Div().Class("pairs").DataSet("testid", "pairs").Body(
		help("pairs-help", svmAbout+" It answers the pad once they are all found."),
		ui.Ol().Aria("hidden", true).Body(cells...),
	)
}
