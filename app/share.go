package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// sharing is the state of the share bar.
type sharing struct {
	open   bool
	from   state.View
	extras state.Extras
	copied string // the link that is on the clipboard
}

// shareBar follows the page until it is closed or the view changes.
func (s *Shell) shareBar() ui.UI {
	if s.sharing.open = s.sharing.open && s.sharing.from == s.page.View(); !s.sharing.open {
		return ui.Span().Hidden(true)
	}
	extras := &s.sharing.extras
	offer, copyLabel := s.page.Share(location("origin")+location("pathname"), *extras), "Copy"
	if offer.Link == s.sharing.copied && offer.Link != "" {
		copyLabel = "Copied"
	}
	local := state.OnlyThisComputer(location("hostname"))
	if local && offer.Caution == "" {
		offer.Caution = "This link works only on this computer."
	} else if local {
		offer.Caution += " It works only on this computer."
	}
	_, hasSweep := s.page.SweepToShare()
	return ui.Div().Class("share-bar").DataSet("testid", "share-bar").Role("group").Aria("label", "Share").OnKeyDown(s.shareKey).Body(
		box("row share-link",
			ui.Input().ID("link").DataSet("testid", "link").Type("text").ReadOnly(true).
				Aria("label", "Link to this recipe").Aria("describedby", "link-help").Value(offer.Link),
			button("copy", copyLabel, s.copyLink).Class("primary").Aria("live", "polite").Disabled(offer.Link == ""),
		),
		box("row share-extras",
			extra("share-drawing", "Drawing", "Put what is on the pad in the link", &extras.Drawing, len(s.page.Pad.Drawing()) > 0),
			extra("share-sweep", "Sweep", "Put the sweep from Experiments in the link", &extras.Sweep, hasSweep),
		),
		ui.P().ID("link-help").Class("help").DataSet("testid", "link-help").Body(
			ui.Span().Text(offer.Carries+" "), ui.B().Text(offer.Caution),
		),
		button("share-publish", "Publish…", s.goPublish).Class("share-publish").Title("Make a site that others can reach").Hidden(!local),
		button("share-close", "×", s.closeShare).Class("share-close").Aria("label", "Close Share"),
	)
}

func extra(id, label, about string, wanted *bool, available bool) ui.UI {
	return button(id, label, func() { *wanted = !*wanted }).Class("share-extra").Title(about).
		Role("checkbox").Aria("checked", *wanted && available).Disabled(!available)
}

func (s *Shell) share() {
	if !s.sharing.open {
		s.sharing = sharing{open: true, from: s.page.View(), extras: state.Extras{Sweep: s.page.View() == state.ExperimentsView}}
	}
	s.context.Defer(func(ui.Context) { selectLink() })
}

func (s *Shell) shareKey(_ ui.Context, event ui.Event) {
	if event.Get("key").String() == "Escape" {
		s.closeShare()
	}
}

func (s *Shell) closeShare() {
	s.sharing.open = false
	focus("share")
}

func (s *Shell) goPublish() {
	s.sharing.open = false
	show(s.page, state.ModelView)
	s.context.Defer(func(ui.Context) { reveal("publish") })
}

// reveal brings an element into sight, and has the keyboard go on from it.
func reveal(id string) {
	if element := ui.Window().GetElementByID(id); element.Truthy() {
		element.Set("tabIndex", -1)
		element.Call("focus", map[string]any{"preventScroll": true})
		element.Call("scrollIntoView", map[string]any{"block": "center"})
	}
}

// copyLink uses execCommand because, unlike the clipboard API, it also works over plain HTTP.
func (s *Shell) copyLink() {
	link := selectLink()
	if ui.Window().Get("document").Call("execCommand", "copy").Bool() {
		s.sharing.copied = link
	}
}

func selectLink() string {
	input := ui.Window().GetElementByID("link")
	if !input.Truthy() { // closed again before the redraw
		return ""
	}
	input.Call("focus")
	input.Call("select")
	input.Set("scrollLeft", 0)
	return input.Get("value").String()
}
