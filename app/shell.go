// Package app is the page's go-app components. They show a state.Page and call its methods,
// and hold no logic that a test would want. It may import its subpackages and nn.
package app

import (
	"net/url"
	"runtime"
	"strings"
	"time"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/recipe"
)

// Shell is the root component: the header, and the view under it.
type Shell struct {
	ui.Compo
	page       *state.Page
	context    ui.Context
	address    string        // as opened
	addressed  recipe.Recipe // the one that the address stands for
	sharing    bool
	sharedFrom state.View
	copied     string // the link that is on the clipboard
}

// NewShell returns the root component for a page.
func NewShell(page *state.Page) *Shell { return &Shell{page: page} }

// Run shows the page, and never returns.
func (s *Shell) Run() {
	s.address = location("href")
	s.open()
	if _, err := url.Parse(s.address); err != nil {
		// go-app crashes on an address with a stray %, so it starts without the fragment.
		bare, _, _ := strings.Cut(s.address, "#")
		replaceAddress(bare)
	}
	ui.RouteWithRegexp(".*", func() ui.Composer { return s })
	ui.RunWhenOnBrowser()
}

func (s *Shell) open() {
	s.page.Open(location("hash"))
	s.addressed = s.page.Recipe
}

// followRecipe keeps the recipe in the address, so that a reload or a bookmark keeps it.
func (s *Shell) followRecipe() {
	if s.addressed != s.page.Recipe {
		defer func() { _ = recover() }() // Safari throws when asked too often; the next redraw tries again
		replaceAddress(s.page.Fragment())
		s.addressed = s.page.Recipe
	}
}

// Change runs change among the page's other events, and then redraws.
func (s *Shell) Change(change func()) {
	s.context.Dispatch(func(ui.Context) { s.page.Apply(change) })
}

// OnMount implements ui.Mounter.
func (s *Shell) OnMount(ctx ui.Context) {
	s.context = ctx
	replaceAddress(s.address)
	// There is one route, so links and history are left to the browser.
	ui.Window().Set("onclick", nil)
	ui.Window().Set("onpopstate", nil)
	ui.Window().Call("addEventListener", "hashchange", ui.FuncOf(func(ui.Value, []ui.Value) any {
		s.Change(s.open)
		return nil
	}))
	s.acceptPictures()
	keepFocus()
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
	s.followRecipe()
	s.sharing = s.sharing && s.sharedFrom == s.page.View()
	return ui.Div().Class("shell").Body(
		ui.Header().Class("masthead").Body(
			ui.H1().Class("brand").Text("Inkling"),
			navigation(s.page),
			ui.If(s.sharing, s.linkBar).Else(func() ui.UI { return activity(s.page) }),
			button("share", "Share recipe", s.share).Class("share"),
		),
		currentView(s.page),
	)
}

func location(part string) string { return ui.Window().Get("location").Get(part).String() }

func replaceAddress(address string) {
	ui.Window().Get("history").Call("replaceState", nil, "", address)
}

// button returns a button with a test id. go-app compares handlers by their code, so the id is also their scope.
func button(id, label string, press func()) ui.HTMLButton {
	return ui.Button().Type("button").DataSet("testid", id).Text(label).
		OnClick(func(ui.Context, ui.Event) { press() }, ui.EventScope(id))
}

func help(id, text string) ui.HTMLP { return ui.P().ID(id).Class("help").Text(text) }
