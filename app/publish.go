package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// publishPanel makes a site of the visitor's own.
func publishPanel(page *state.Page) ui.UI {
	return ui.Section().ID("publish").Class("card").Aria("labelledby", "publish-title").Body(
		box("card-head", ui.H2().ID("publish-title").Text("Publish"), note(page.ModelWords(page.Pad.Chosen()))),
	)
}
