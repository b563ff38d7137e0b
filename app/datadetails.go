package app

import (
	"cmp"
	"slices"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/dataset"
)

// setDetails is what a place holds: samples, what was understood, and the classes.
// It is redrawn when a change of data ends, and not with each report of one.
type setDetails struct {
	ui.Compo
	page    *state.Page
	Place   source.Place
	Version int

	naming string // why the names as typed are not used
}

func (d *setDetails) id(part string) string { return string(d.Place) + "-" + part }

func (d *setDetails) Render() ui.UI {
	set := d.page.Data.At(d.Place)
	if set == nil {
		return ui.Div().Class("set").Hidden(true)
	}
	var samples, notes []ui.UI
	for _, sample := range set.Shown {
		samples = append(samples, ui.Figure().Title(sample.Label).Body(
			pixels(inspect.Ink(sample.Pixels, set.Width)), ui.FigCaption().Text(sample.Label),
		))
	}
	// A test part is read along with its training data, whose card has the form and the notes.
	own := d.page.Data.Choice.At(d.Place).Drop != 0
	for _, text := range set.Notes {
		notes = append(notes, ui.Li().Text(text))
	}
	return box("set",
		box("sample-grid", samples...).DataSet("testid", d.id("grid")).Role("group").Aria("label", "Some of the samples"),
		ui.Ul().Class("set-notes").DataSet("testid", d.id("notes")).Hidden(!own || notes == nil).Body(notes...),
		ui.If(own && len(set.Findings) > 0, func() ui.UI { return d.findings(set) }),
		ui.If(len(set.Classes) > 0, func() ui.UI { return d.classes(set, own && d.Place != source.Unlabelled) }),
	)
}

// OnUpdate gives the fields the values in use, as go-app leaves a field that was typed in as it is.
func (d *setDetails) OnUpdate(ctx ui.Context) {
	if d.naming = ""; d.page.Opening.Active() {
		return // what was typed since is still on its way
	}
	ctx.Defer(func(ui.Context) {
		fields := d.JSValue().Call("querySelectorAll", "input, select")
		for i := range fields.Length() {
			if field := fields.Index(i); !field.Call("matches", "input:focus").Bool() {
				field.Set("value", field.Get("dataset").Get("value").String()[1:])
			}
		}
	})
}

// inUse is a data-value. It has a mark in front, as go-app drops an empty attribute.
func inUse(value string) string { return "=" + value }

func settingNamed(name string) dataset.Setting {
	if i := slices.IndexFunc(dataset.Settings, func(s dataset.Setting) bool { return s.Name == name }); i >= 0 {
		return dataset.Settings[i]
	}
	return dataset.Setting{}
}

func (d *setDetails) findings(set *source.Summary) ui.UI {
	var rows []ui.UI
	for _, finding := range set.Findings {
		if finding.Setting != "class-names" { // the classes have fields of their own
			rows = append(rows, d.finding(finding))
		}
	}
	return box("set-part",
		box("card-head", ui.H3().Text("How it was read"), note("Correct anything that is wrong.")),
		ui.Ul().Class("findings").DataSet("testid", d.id("findings")).Body(rows...),
	)
}

func (d *setDetails) finding(f dataset.Finding) ui.UI {
	setting, id := settingNamed(f.Setting), d.id(f.Setting)
	take := func(value string) { d.page.CorrectData(d.Place, f.Setting, value) }
	var control ui.UI = changeInput(id, f.Value, take).DataSet("value", inUse(f.Value)).Aria("label", setting.Title)
	if f.Choices != nil {
		var options []ui.UI
		shown := cmp.Or(f.Value, "by file") // files that differ have no value in common
		if !slices.Contains(f.Choices, shown) {
			options = append(options, ui.Option().Selected(true).Disabled(true).Text(shown))
		}
		for _, choice := range f.Choices {
			options = append(options, ui.Option().Value(choice).Selected(choice == f.Value).Text(choice))
		}
		control = ui.Select().DataSet("testid", id).DataSet("value", inUse(shown)).Aria("label", setting.Title).
			OnChange(typed(take), ui.EventScope(id)).Body(options...)
	}
	return ui.Li().DataSet("corrected", f.Corrected).Title(setting.Help).Body(
		box("finding-name",
			ui.B().Text(setting.Title),
			button(id+"-reset", "Reset", func() { take("") }).Aria("label", "Reset "+setting.Title).Hidden(!f.Corrected),
		),
		control,
		note(f.Words),
	)
}

func (d *setDetails) classes(set *source.Summary, renameable bool) ui.UI {
	most := slices.MaxFunc(set.Classes, func(a, b source.Class) int { return a.Count - b.Count }).Count
	var rows []ui.UI
	for i, class := range set.Classes {
		var name ui.UI = ui.B().Title(class.Name).Text(class.Name)
		if renameable {
			name = changeInput(d.id("class-"+strconv.Itoa(i)), class.Name, func(string) { d.rename() }).MaxLength(state.LongestClassName*len(set.Classes)).
				DataSet("value", inUse(class.Name)).Placeholder(class.Stored).Title("Stored as "+class.Stored).Aria("label", "Name of class "+class.Stored)
		}
		rows = append(rows, ui.Li().Body(
			name, ui.Span().Class("help").Text(state.Count(class.Count)), ui.Progress().Max(most).Value(class.Count).Aria("hidden", true),
		))
	}
	about := "With the number of samples in each."
	if renameable {
		about = "Type to rename one, or paste all the names, with commas between."
	}
	return box("set-part",
		box("card-head", ui.H3().Text(state.Count(len(rows))+" classes"), note(about)),
		problem(d.id("naming"), d.naming),
		ui.Ul().Class("classes").DataSet("testid", d.id("classes")).Body(rows...),
	)
}

// rename takes all the fields at once, so that two names can change places.
func (d *setDetails) rename() {
	fields := d.JSValue().Call("querySelectorAll", ".classes input")
	names := make([]string, fields.Length())
	for i := range names {
		names[i] = fields.Index(i).Get("value").String()
	}
	names = state.SpreadNames(names)
	for i, name := range names {
		fields.Index(i).Set("value", name)
	}
	d.naming = d.page.Rename(d.Place, names)
}
