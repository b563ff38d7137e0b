// Package app is the page's go-app components. They show a state.Page and call its methods,
// and hold no logic that a test would want. It may import its subpackages and nn.
package app

import (
	"runtime"
	"time"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// Shell is the root component: the header, and the view under it.
type Shell struct {
	ui.Compo
	// ConnectStorage is called once the pad is shown, before any data is asked for.
	ConnectStorage func()

	page      *state.Page
	context   ui.Context
	landing   state.Entry // the address as it was opened
	following bool        // the page may write the address: it is mounted, and has shown the browser's entry
	sharing   sharing
}

// NewShell returns the root component for a page.
func NewShell(page *state.Page) *Shell { return &Shell{page: page} }

// Run shows the page, and never returns.
func (s *Shell) Run() {
	s.arrive()
	ui.RouteWithRegexp(".*", func() ui.Composer { return s })
	ui.RunWhenOnBrowser()
}

// Change runs change among the page's other events, and then redraws.
func (s *Shell) Change(change func()) {
	s.context.Dispatch(func(ui.Context) { s.page.Apply(change) })
}

// OnMount implements ui.Mounter.
func (s *Shell) OnMount(ctx ui.Context) {
	s.context = ctx
	s.watchAddress()
	s.acceptPictures()
	keepFocus()
	s.ConnectStorage()
	if connection := ui.Window().Get("navigator").Get("connection"); !connection.Truthy() || !connection.Get("saveData").Truthy() {
		s.page.LoadData()
	}
	// A browser compiles wasm on first use. Neither the first stroke nor the first run should wait for that.
	ctx.After(200*time.Millisecond, func(ui.Context) {
		s.page.Pad.Rehearse()
		runtime.GC()
	})
}

// Render implements ui.Composer.
func (s *Shell) Render() ui.UI {
	s.followAddress()
	s.page.Keep()
	return ui.Div().Class("shell").Body(
		ui.Header().Class("masthead").Body(
			brand(s.page),
			navigation(s.page),
			activity(s.page),
			button("share", "Share", s.share).Class("share"),
			s.shareBar(),
			linkPointer(s.page),
		),
		storageNotice(s.page),
		currentView(s.page),
	)
}

// button returns a button with a test id. go-app compares handlers by their code, so the id is also their scope.
func button(id, label string, press func()) ui.HTMLButton {
	return ui.Button().Type("button").DataSet("testid", id).Text(label).
		OnClick(func(ui.Context, ui.Event) { press() }, ui.EventScope(id))
}

func help(id, text string) ui.HTMLP { return ui.P().ID(id).Class("help").Text(text) }
