package app

import ui "github.com/maxence-charriere/go-app/v10/pkg/app"

// linkBar takes the tagline's place, where it covers nothing. It follows the recipe until the view changes.
func (s *Shell) linkBar() ui.UI {
	link, copyLabel := s.page.Link(location("href")), "Copy"
	if link == s.copied {
		copyLabel = "Copied"
	}
	return ui.Div().Class("row link-bar").Body(
		help("link-help", "The recipe alone: no weights, data or drawing."),
		ui.Input().ID("link").DataSet("testid", "link").Type("text").ReadOnly(true).
			Aria("label", "Link to this recipe").Aria("describedby", "link-help").Value(link),
		button("copy", copyLabel, s.copyLink).Class("primary").Aria("live", "polite"),
	)
}

func (s *Shell) share() {
	s.sharing, s.sharedFrom, s.copied = true, s.page.View(), ""
	s.context.Defer(func(ui.Context) { selectLink() })
}

// copyLink uses execCommand because, unlike the clipboard API, it also works over plain HTTP.
func (s *Shell) copyLink() {
	link := selectLink()
	if ui.Window().Get("document").Call("execCommand", "copy").Bool() {
		s.copied = link
	}
}

func selectLink() string {
	input := ui.Window().GetElementByID("link")
	input.Call("focus")
	input.Call("select")
	input.Set("scrollLeft", 0)
	return input.Get("value").String()
}
