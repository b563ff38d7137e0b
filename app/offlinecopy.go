package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// offlineCopy shows the site's own files among what is stored. The loader script's offline.js knows of those.
type offlineCopy struct {
	ui.Compo
	bytes   int
	deleted bool
}

func (c *offlineCopy) OnMount(ctx ui.Context) {
	ui.Window().Call("offlineBytes").Then(func(bytes ui.Value) {
		ctx.Dispatch(func(ui.Context) { c.bytes = bytes.Int() })
	})
}

func (c *offlineCopy) Render() ui.UI {
	about := "The site’s own files take another " + state.Size(c.bytes) + ", for use offline."
	if c.deleted {
		about = "The site’s own files are deleted, until your next visit."
	}
	return box("offline-copy",
		note(about).Role("status"),
		button("offline-delete", "Delete", func() {
			ui.Window().Call("deleteOffline")
			c.deleted = true
		}).Aria("label", "Delete the site’s own files"),
	).DataSet("testid", "offline-copy").Hidden(c.bytes == 0)
}
