package app

import (
	"fmt"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
)

// modelView takes a model out of the page or into it, and has one label a file.
func modelView(page *state.Page) ui.UI {
	unlabelled := placeCard{page: page, place: source.Unlabelled, title: "Pictures to label", about: "For the submission."}
	return ui.Div().Class("view data models").Body(
		box("stack", downloadCard(page), loadCard(page), storedCard(page)),
		box("stack", submissionCard(page), unlabelled.render(
			button("unlabelled-remove", "Remove", func() { page.Remove(source.Unlabelled) }).Hidden(page.Data.Unlabelled == nil),
		), publishPanel(page)),
	)
}

func saveFile(name string, content []byte) {
	array := ui.Window().Get("Uint8Array").New(len(content))
	ui.CopyBytesToJS(array, content)
	download(name, "application/octet-stream", array)
}

// modelChoice offers the two models.
func modelChoice(page *state.Page, id string, chosen func(state.Reader) bool, choose func(state.Reader)) ui.UI {
	option := func(r state.Reader, part, name string) ui.UI {
		return toggle(id+"-"+part, "", chosen(r), func() { choose(r) }).Class("reader").Title(page.ModelWords(r)).
			Disabled(page.Finished(r) == nil).Body(
			ui.Span().Class("reader-name").Body(ui.B().Text(name), ui.Span().Class("help").Text(page.ModelWords(r))),
		)
	}
	return box("readers", option(state.Starter, "starter", "Starter"), option(state.Yours, "yours", "Your model")).Role("group").Aria("label", "Model")
}

func errand(id string, e *state.Errand) ui.UI {
	return box("errand",
		ui.P().Text(e.Text()),
		announce(state.Status{Headline: e.Outcome}),
		ui.Progress().Max(1).Value(e.Fraction).Aria("label", "Progress").Hidden(e.Fraction == 0 || e.Phase != state.Loading),
	).DataSet("testid", id).DataSet("state", e.Phase)
}

func downloadCard(page *state.Page) ui.UI {
	reader := page.Pad.Chosen()
	model := page.Finished(reader)
	row := func(id string, format source.Format, download func()) ui.UI {
		about := note(format.Help)
		if format.Problem != "" {
			about = note(format.Problem + ".").Class("unfit")
		}
		press := button("download-"+id, "Download", download).Aria("label", "Download as "+format.Title).Disabled(model == nil || format.Problem != "")
		if format.Name == "" {
			press.Class("primary")
		}
		return ui.Li().DataSet("testid", "format-"+id).Body(
			box("", ui.B().Text(format.Title), ui.Span().Class("help").Text(" "+format.Extension), about), press,
		)
	}
	rows := []ui.UI{row("model", source.Format{
		Title: "Model file", Extension: ".safetensors", Help: "Keeps everything. It loads again here, on the command line and in Go.",
	}, func() { page.Download(page.Pad.Chosen(), source.Format{}, saveFile) })}
	for _, format := range page.Exports(reader).Formats {
		rows = append(rows, row(format.Name, format, func() { page.Download(page.Pad.Chosen(), format, saveFile) }))
	}
	about := "Take it to Python, the web or a Go program."
	if model != nil {
		about = fmt.Sprintf("It reads pictures of %d×%d, in %d classes.", model.Height, model.Width, len(model.Classes))
	}
	return ui.Section().Class("card").Aria("labelledby", "download-title").Body(
		box("card-head", ui.H2().ID("download-title").Text("Download a model"), note(about)),
		modelChoice(page, "model", func(r state.Reader) bool { return r == reader }, page.Pad.Choose),
		ui.Ul().Class("formats").Body(rows...),
		errand("export-status", &page.Models.Export),
	)
}

func loadCard(page *state.Page) ui.UI {
	return ui.Section().Class("card place").DataSet("place", state.ModelPlace).Aria("labelledby", "load-title").Body(
		box("card-head", ui.H2().ID("load-title").Text("Load a model"), note("It becomes your model.")),
		box("drop-zone",
			ui.P().Body(ui.B().Text("Drop a model here"), ui.Span().Class("help").Text("A model file from Inkling, or the JSON that Nielsen’s network2.py saves.")),
			box("row", filePicker("model-file", "Choose a file", func(ui.HTMLInput) {})),
		),
		errand("import-status", &page.Models.Import),
	)
}

func submissionCard(page *state.Page) ui.UI {
	models := &page.Models
	reader, chosen := models.Submitter()
	bar, caution := page.SubmissionBar(), ""
	if chosen {
		caution = page.Exports(reader).SubmissionNote
	}
	return ui.Section().Class("card").Aria("labelledby", "submission-title").Body(
		box("card-head", ui.H2().ID("submission-title").Text("Kaggle submission"), note("A model’s label for each picture, as a CSV file.")),
		modelChoice(page, "submit", func(r state.Reader) bool { return chosen && r == reader }, models.ChooseSubmitter),
		ui.P().Class("caution").DataSet("testid", "submission-note").Text(caution).Hidden(caution == ""),
		box("row submit",
			button("submit", "Download submission", func() { page.Submit(saveFile) }).Class("primary").
				Disabled(bar != "" || models.Submission.Phase == state.Loading),
			button("submit-train", "Train a model", func() { show(page, state.TrainView) }).Hidden(page.Pad.Model(state.Yours) != nil),
			note(bar).DataSet("testid", "submission-bar"),
		),
		errand("submission-status", &models.Submission),
	)
}
