package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// PadOnly reports whether the address asks for the pad alone, with ?pad, as in a frame on another site.
// That page starts no worker, loads no data and stores nothing.
func PadOnly() bool {
	return ui.Window().Get("URLSearchParams").New(location("search")).Call("has", "pad").Bool()
}

// lonePad is the root component in place of Shell.
type lonePad struct {
	ui.Compo
	page *state.Page
}

// RunPadOnly shows the pad alone, and never returns.
func RunPadOnly(page *state.Page) {
	page.Pad.Alone = true
	if location("hash") != "" {
		ui.Window().Get("history").Call("replaceState", nil, "", "?pad") // go-app crashes on a fragment with a stray %
	}
	ui.RouteWithRegexp(".*", func() ui.Composer { return &lonePad{page: page} })
	ui.RunWhenOnBrowser()
}

func (l *lonePad) OnMount(ctx ui.Context) {
	ui.Window().Set("onclick", nil) // go-app would follow the link inside the frame
	keepFocus()
	ctx.Defer(func(ui.Context) { l.page.Pad.Rehearse() })
}

func (l *lonePad) Render() ui.UI {
	return ui.Main().Class("pad-only").Body(
		ui.Header().Body(brand(l.page), ui.A().Href("./").Target("_blank").Rel("noopener").Text("Train your own")),
		padView(l.page),
	)
}
