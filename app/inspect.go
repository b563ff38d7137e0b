package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

func inspectView(*state.Page) ui.UI { return ui.Div().Class("inspect") }
