package app

import ui "github.com/maxence-charriere/go-app/v10/pkg/app"

// PadOnly reports whether the address asks for the pad alone, with ?pad, as in a frame on another site.
// That page starts no worker, loads no data and stores nothing.
func PadOnly() bool {
	return ui.Window().Get("URLSearchParams").New(location("search")).Call("has", "pad").Bool()
}
