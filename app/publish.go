package app

import (
	"html"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
)

// publishPanel makes a site of the visitor's own.
func publishPanel(page *state.Page) ui.UI {
	site, reader := &page.Site, page.Pad.Chosen()
	reveals, care := page.PublishNote()
	contents := note(reveals).DataSet("testid", "publish-note")
	if care {
		contents.Class("caution")
	}
	snippet := `<iframe src="https://YOUR-SITE/?pad" title="` + html.EscapeString(site.NewName()) + `" width="480" height="340"></iframe>`
	return ui.Section().ID("publish").Class("card publish").Aria("labelledby", "publish-heading").Body(
		box("card-head", ui.H2().ID("publish-heading").Text("Publish"), note("This whole site, with a model as its starter, for any static host.")),
		modelChoice(page, "publish", func(r state.Reader) bool { return r == reader }, page.Pad.Choose),
		box("row publish-form",
			ui.Label().Body(
				ui.Span().Class("help").Text("Title of the site"),
				ui.Input().DataSet("testid", "publish-title").Type("text").Placeholder("Inkling").MaxLength(source.LongestTitle).Value(site.NewTitle).
					OnInput(func(ctx ui.Context, _ ui.Event) { site.NewTitle = ctx.JSSrc().Get("value").String() }),
			),
			button("publish", "Download site", func() { page.Publish(saveFile) }).Class("primary").Disabled(page.Finished(reader) == nil),
		),
		errand("publish-status", &site.Zip),
		box("publish-contents", note("The zip holds the program, MNIST and the model. Your data files, runs and drawings stay out of it."), contents),
		box("publish-contents",
			note("To show its pad alone in another page:"),
			ui.Code().DataSet("testid", "publish-snippet").Text(snippet),
		),
	)
}

// brand is the site's name, as the page's main heading.
func brand(page *state.Page) ui.UI {
	return ui.H1().Class("brand").DataSet("testid", "brand").Body(ui.Span().Title(page.Site.Title).Text(page.Site.Name()))
}
