package app

import (
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// views lists the screens, in the order of the navigation.
var views = []struct {
	view   state.View
	name   string
	about  string
	render func(*state.Page) ui.UI
}{
	{state.TrainView, "Train", "Draw a digit, and train a network to read it", trainView},
	{state.DataView, "Data", "Open your own data, and see what is in it", dataView},
	{state.ModelView, "Model", "Download or load a model, or make a Kaggle submission", modelView},
	{state.PhotoView, "Photo", "Read the digits in a picture", photoView},
	{state.BuildView, "Build", "Change the layers and every other setting", buildView},
	{state.ExperimentsView, "Experiments", "Vary one setting, and plot what it does", experimentsView},
	{state.CompareView, "Compare", "Set the presets side by side", compareView},
	{state.InspectView, "Inspect", "See its mistakes, and look inside", inspectView},
}

func navigation(page *state.Page) ui.UI {
	var tabs []ui.UI
	for _, v := range views {
		tab := button("view-"+strings.ToLower(v.name), v.name, func() { pressTab(page, v.view) }).Title(v.about)
		if v.view == page.View() {
			tab.Aria("current", "page")
		}
		tabs = append(tabs, tab)
	}
	return ui.Div().Class("tabs").Role("navigation").Aria("label", "Views").Body(tabs...)
}

// pressTab shows a view. In one column the Train button lies below the pad, so there the tab of that name leads on to it.
func pressTab(page *state.Page, view state.View) {
	if view != state.TrainView || page.View() != view {
		show(page, view)
	} else if card := ui.Window().Get("document").Call("querySelector", ".train"); card.Truthy() {
		card.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

func show(page *state.Page, view state.View) {
	page.Show(view)
	ui.Window().Call("scrollTo", 0, 0)
}

// currentView gives each view a place of its own. Sharing one, go-app would
// patch one view's elements into the next, with their focus and typed text.
func currentView(page *state.Page) ui.UI {
	places := make([]ui.UI, len(views))
	for i, v := range views {
		if places[i] = ui.Span().Hidden(true); v.view == page.View() {
			places[i] = v.render(page)
		}
	}
	return ui.Main().Body(places...)
}

func trainView(page *state.Page) ui.UI {
	return ui.Div().Class("view").Body(
		padView(page),
		teachView(page),
		trainCard{page}.render(),
	)
}

// activity shows work that goes on in another view, and leads there. Without any, it is the tagline.
func activity(page *state.Page) ui.UI {
	work, ok := page.WorkElsewhere()
	if !ok {
		return ui.P().Class("tagline").Text("Teach a network to read handwriting.").Hidden(!page.Pad.Model(state.Starter).ReadsDigits())
	}
	return button("activity", "", func() {
		if work, ok := page.WorkElsewhere(); ok {
			show(page, work.View)
		}
	}).Class("activity").Body(
		ui.B().Text(work.Headline), ui.Span().Class("help").Text(work.Detail),
		ui.Progress().Max(1).Value(work.Fraction).Aria("hidden", true),
	)
}
