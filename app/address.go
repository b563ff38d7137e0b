package app

import (
	"net/url"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// arrive opens the address that the page was loaded with, before go-app starts.
func (s *Shell) arrive() {
	s.landing = currentEntry()
	s.page.Arrive(s.landing)
	if _, err := url.Parse(location("href")); err != nil {
		// go-app crashes on an address with a stray %, so it starts without the fragment.
		writeEntry(state.Entry{}, false)
	}
}

// watchAddress takes links and history over from go-app, which has only one route to offer.
func (s *Shell) watchAddress() {
	writeEntry(s.landing, false)
	s.following = true
	s.followAddress()
	ui.Window().Set("onclick", nil)
	ui.Window().Set("onpopstate", nil)
	ui.Window().Call("addEventListener", "popstate", ui.FuncOf(func(ui.Value, []ui.Value) any {
		s.following = false
		s.Change(func() {
			s.following = true
			s.page.Arrive(currentEntry())
		})
		return nil
	}))
}

// followAddress keeps the recipe and the view in the address, so that Back, a reload or a bookmark finds them.
func (s *Shell) followAddress() {
	defer func() { _ = recover() }() // Safari throws when asked too often; the next redraw tries again
	if s.following && !PadOnly() {
		s.page.FollowAddress(writeEntry)
	}
}

func currentEntry() state.Entry {
	entry := state.Entry{Fragment: strings.TrimPrefix(location("hash"), "#")}
	if leg := ui.Window().Get("history").Get("state"); leg.Type() == ui.TypeNumber {
		entry.Leg = leg.Int()
	}
	return entry
}

func writeEntry(entry state.Entry, isNew bool) {
	address, _, _ := strings.Cut(location("href"), "#")
	if entry.Fragment != "" {
		address += "#" + entry.Fragment
	}
	method := "replaceState"
	if isNew {
		method = "pushState"
	}
	ui.Window().Get("history").Call(method, entry.Leg, "", address)
}

func location(part string) string { return ui.Window().Get("location").Get(part).String() }
