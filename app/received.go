package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// linkNotice says what the opened link is and, after training, whether the result is the sender's.
func linkNotice(notice state.Notice) ui.UI {
	return ui.Div().ID("received").Class("received").DataSet("testid", "received").DataSet("verdict", string(notice.Verdict)).
		Role("status").Hidden(notice.Headline == "").Body(
		ui.B().Text(notice.Headline), ui.P().Class("help").Text(notice.Detail),
	)
}

// linkPointer leads to what is said of the link, on a screen where that lies further down.
func linkPointer(page *state.Page) ui.UI {
	text := page.LinkNotice().Headline
	if page.LinkProblem != "" && page.View() == state.TrainView {
		text = "The link was not used"
	}
	target := map[state.View]string{state.TrainView: "recipe", state.ExperimentsView: "received"}
	return button("link-pointer", "", func() { reveal(target[page.View()]) }).Class("link-pointer").DataSet("problem", page.LinkProblem != "").
		Hidden(text == "" || target[page.View()] == "").Body(ui.Span().Text(text))
}
