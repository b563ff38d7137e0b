package app

import (
	"fmt"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
)

// dataView is the training and the test data side by side, under a bar that leads on from them.
func dataView(page *state.Page) ui.UI {
	choice := page.Data.Choice
	train := placeCard{page: page, place: source.Train, title: "Training data", about: "What the network learns from."}
	test := placeCard{page: page, place: source.Test, title: "Test data", about: "What it is scored on, and never sees before."}
	return ui.Div().Class("view data").Body(
		dataBar(page),
		train.render(
			button("train-mnist", "Back to MNIST", func() { page.UseMNIST(source.Train) }).Hidden(page.Data.BuiltIn()),
		),
		test.render(
			button("test-mnist", "Use MNIST’s", func() { page.UseMNIST(source.Test) }).Hidden(!page.CanTestOnMNIST()),
			button("test-remove", "Remove", func() { page.Remove(source.Test) }).Hidden(choice.Test.Empty()),
		),
	)
}

func dataBar(page *state.Page) ui.UI {
	headline, notes := page.DataWords()
	var lines []ui.UI
	for _, line := range notes {
		lines = append(lines, ui.Li().Text(line))
	}
	return ui.Div().Class("card data-bar").Body(
		box("data-words",
			ui.P().Class("headline").Text(headline),
			ui.Ul().Class("help").Body(lines...),
		).DataSet("testid", "data-notes").Role("status"),
		box("row",
			button("data-submission", "Make a submission", func() { show(page, state.ModelView) }).Hidden(page.Data.Unlabelled == nil),
			button("data-train", "Train on this", func() {
				page.Train()
				show(page, state.TrainView)
			}).Class("primary").Disabled(!page.CanTrain()),
		),
	)
}

// placeCard is one place for data: a way to put files there, and what is there now.
type placeCard struct {
	page         *state.Page
	place        source.Place
	title, about string
}

func (c placeCard) id(part string) string { return string(c.place) + "-" + part }

func (c placeCard) render(actions ...ui.UI) ui.HTMLSection {
	page, summary := c.page, c.page.Data.At(c.place)
	status := page.PlaceStatus(c.place)
	card := ui.Section().Class("card place").DataSet("testid", c.id("place")).DataSet("place", c.place).
		DataSet("state", status.Phase).Aria("labelledby", c.id("title"))
	if summary != nil {
		card.DataSet("samples", summary.Samples).DataSet("checksum", summary.Checksum)
	}
	return card.Body(
		box("card-head", ui.H2().ID(c.id("title")).Text(c.title), note(c.about)),
		box("drop-zone",
			ui.P().Body(ui.B().Text("Drop files or a folder here"), ui.Span().Class("help").Text(c.formats())),
			box("row", append([]ui.UI{
				filePicker(c.id("files"), "Choose files", func(input ui.HTMLInput) { input.Multiple(true) }),
				filePicker(c.id("folder"), "Choose a folder", func(input ui.HTMLInput) { input.Attr("webkitdirectory", "true") }),
			}, actions...)...),
		),
		c.problem(),
		c.status(status),
		&setDetails{page: page, Place: c.place, Version: page.Opening.Version()},
	)
}

func (c placeCard) formats() string {
	if c.place == source.Unlabelled {
		return "Such as Kaggle’s test.csv. Nothing is uploaded."
	}
	return "CSV, IDX, MATLAB, NumPy, pictures by class, or a zip. Nothing is uploaded."
}

// filePicker is a button, and the hidden input that it opens. The element around it with a data-place gets the files.
func filePicker(id, label string, adjust func(ui.HTMLInput)) ui.UI {
	input := ui.Input().ID(id).DataSet("testid", id).Type("file").Hidden(true)
	adjust(input)
	return ui.Span().Class("picker").Body(
		input, button(id+"-pick", label, func() { ui.Window().GetElementByID(id).Call("click") }),
	)
}

func (c placeCard) status(status state.Status) ui.UI {
	page := c.page
	opening := page.Opening.Active() && status.Phase == state.Loading
	return box("status",
		box("status-text",
			ui.P().Class("headline").Role("status").Text(status.Headline),
			ui.P().Class("detail").Text(status.Detail),
		),
		ui.Progress().Max(1).Value(status.Fraction).Aria("label", "Progress").Hidden(status.Phase != state.Loading),
		button(c.id("cancel"), "Cancel", page.CancelOpening).Hidden(!opening),
		button(c.id("load"), status.Offer, page.LoadData).Hidden(status.Offer == ""),
	).DataSet("testid", c.id("status")).Hidden(status.Headline == "")
}

// problem says why the latest files were not taken, and offers what would settle an ambiguous one.
func (c placeCard) problem() ui.UI {
	page, place := c.page, c.place
	problem := page.Opening.Problem(place)
	if problem == nil {
		return ui.Span().Hidden(true)
	}
	var offers []ui.UI
	for i, choice := range problem.Choices {
		offers = append(offers, button(fmt.Sprint(c.id("choice-"), i), choice, func() { page.SettleWith(place, i) }))
	}
	setting := settingNamed(problem.Setting)
	if problem.Setting != "" && setting.Choices == nil {
		offers = append(offers, changeInput(c.id("answer"), "", func(text string) { page.Settle(place, text) }).
			Placeholder("Type it, then Enter").Aria("label", setting.Title))
	}
	return box("refusal",
		box("row",
			ui.P().Role("alert").DataSet("testid", c.id("problem")).Text(problem.Text),
			button(c.id("dismiss"), "Dismiss", func() { page.Opening.Dismiss(place) }),
		),
		ui.P().Class("help").Body(ui.B().Text(setting.Title+". "), ui.Text(setting.Help)).Hidden(offers == nil),
		box("row offers", offers...).Hidden(offers == nil),
		note("What was loaded before is still there."),
	)
}

// changeInput takes its text when the visitor has finished typing.
func changeInput(id, text string, take func(string)) ui.HTMLInput {
	return ui.Input().Type("text").DataSet("testid", id).Value(text).MaxLength(100).
		Attr("autocomplete", "off").Attr("autocapitalize", "off").Spellcheck(false).OnChange(typed(take), ui.EventScope(id))
}
