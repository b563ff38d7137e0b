package app

import (
	"fmt"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// storageNotice says what has resumed, and what will not be kept. It is always there, so that screen readers follow it.
func storageNotice(page *state.Page) ui.UI {
	notice := page.StorageNotice()
	bar := ui.Div().Class("storage-notice").DataSet("testid", "storage-notice").
		DataSet("shown", notice.Text != "").DataSet("problem", notice.Problem).
		DataSet("saving", page.Saving()).DataSet("resumed", notice.Resumed)
	return bar.Body(
		ui.P().Role("status").Text(notice.Text),
		button("storage-dismiss", "Dismiss", page.DismissNotice).Hidden(notice.Text == ""),
	)
}

// storageCard lists what is stored. Its exported field tells go-app when to redraw it.
type storageCard struct {
	ui.Compo
	page   *state.Page
	Redraw int

	first      int    // of the rows that are shown
	confirming string // the id of what the visitor is about to delete
}

const (
	storedRows = 6
	everything = "everything"
)

func storedCard(page *state.Page) ui.UI {
	return &storageCard{page: page, Redraw: page.StoredVersion()}
}

// OnMount implements ui.Mounter.
func (c *storageCard) OnMount(ui.Context) { c.page.LookAgain() }

func (c *storageCard) Render() ui.UI {
	all, bytes := c.page.Stored()
	c.first = max(0, min(c.first, (len(all)-1)/storedRows*storedRows))
	last := min(c.first+storedRows, len(all))
	var rows []ui.UI
	for i, entry := range all[c.first:last] {
		rows = append(rows, c.row(strconv.Itoa(i), entry))
	}
	about := state.Size(bytes) + " in all. It never leaves this device."
	switch {
	case !c.page.Stores():
		about = "Nothing can be stored here, so your work lasts as long as this tab."
	case len(all) == 0:
		about = "Nothing yet. Runs, models, data and handwriting are kept here."
	}
	return ui.Section().Class("card storage").DataSet("testid", "storage").DataSet("items", len(all)).Aria("labelledby", "storage-title").Body(
		box("card-head", ui.H2().ID("storage-title").Text("Stored in this browser"), note(about)),
		ui.Ul().Hidden(len(all) == 0).Body(rows...),
		box("storage-foot",
			note(fmt.Sprintf("%d to %d of %d", c.first+1, last, len(all))).Hidden(len(all) <= storedRows),
			button("storage-previous", "Previous", func() { c.first -= storedRows }).Disabled(c.first == 0).Hidden(len(all) <= storedRows),
			button("storage-next", "Next", func() { c.first += storedRows }).Disabled(last == len(all)).Hidden(len(all) <= storedRows),
			c.deleter("storage-delete-all", everything, "Delete all", "stored work", c.page.DeleteAllStored),
		).Hidden(len(all) == 0),
		&offlineCopy{},
	)
}

func (c *storageCard) row(number string, entry state.Stored) ui.UI {
	return ui.Li().Body(
		box("storage-name", ui.B().Text(entry.Kind), ui.Span().Class("help").Title(entry.Name).Text(entry.Name)),
		ui.Span().Class("storage-size").Text(state.Size(entry.Bytes)),
		scoped("storage-use-"+number, entry.ID, "Use", func() { c.page.UseStored(entry.ID) }).Aria("label", "Use "+entry.Name).Hidden(!entry.CanUse),
		c.deleter("storage-delete-"+number, entry.ID, "Delete", entry.Kind+": "+entry.Name, func() { c.page.DeleteStored(entry.ID) }),
	)
}

// deleter is a button that asks before it deletes.
func (c *storageCard) deleter(id, target, label, what string, remove func()) ui.UI {
	asking := c.confirming == target
	if asking {
		label = "Really delete"
	}
	return scoped(id, target, label, func() {
		if c.confirming != target {
			c.confirming = target
			return
		}
		c.confirming = ""
		remove()
	}).DataSet("asking", asking).Aria("label", label+" "+what).OnBlur(func(ui.Context, ui.Event) { c.confirming = "" })
}

// scoped is a button whose row may come to stand for something else.
func scoped(id, scope, label string, press func()) ui.HTMLButton {
	return button(id, label, nil).OnClick(func(ui.Context, ui.Event) { press() }, ui.EventScope(scope))
}
