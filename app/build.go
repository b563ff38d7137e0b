package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// buildView is the network's diagram and a form of every recipe key, under a bar that trains them.
func buildView(page *state.Page) ui.UI {
	form := page.Form()
	return ui.Div().Class("build").DataSet("testid", "build").Body(
		buildBar(page, form),
		&buildCards{page: page, Version: form.Version},
	)
}

func buildBar(page *state.Page, form *state.Form) ui.UI {
	note := help("recipe-help", presetHelp(page.Recipe.Preset))
	switch {
	case form.Problem != "":
		note = help("recipe-help", "Before training, fix "+form.Problem).Class("problem")
	case page.LinkProblem != "":
		note = help("recipe-help", page.LinkProblem).Class("problem")
	case page.Busy():
		note = help("recipe-help", "A run is under way. Changes here are for the next one.")
	case !page.CanTrain():
		note = help("recipe-help", page.Status().Headline+".")
	case form.Adaptation != "":
		note = help("recipe-help", form.Adaptation+" Any other value is used as typed.")
	case form.Changed == 1:
		note = help("recipe-help", "One key differs from the preset. The page’s address holds this recipe.")
	case form.Changed > 1:
		note = help("recipe-help", strconv.Itoa(form.Changed)+" keys differ from the preset. The page’s address holds this recipe.")
	}
	return ui.Div().Class("card build-bar").Body(
		&presetMenu{page: page, Recipe: page.Recipe},
		note.DataSet("testid", "build-note").Role("status"),
		button("reset-all", "Reset all", func() { page.PickPreset(page.Recipe.Preset) }).
			Title("Give every key the preset’s value").Disabled(form.Changed == 0 && form.Problem == ""),
		button("build-train", "Train", page.TrainForm).Class("primary").Disabled(form.Problem != "" || !page.CanTrain()),
	)
}

// buildCards is redrawn on an edit, and not with each report of a run.
type buildCards struct {
	ui.Compo
	page    *state.Page
	Version int
}

func (c *buildCards) Render() ui.UI {
	form := c.page.Form()
	var groups []ui.UI
	for _, group := range form.Groups {
		var fields []ui.UI
		for _, field := range group.Fields {
			fields = append(fields, &keyField{page: c.page, Field: field})
		}
		groups = append(groups, ui.Section().Class("card keys").Aria("label", group.Name).Body(
			ui.H2().Text(group.Name), ui.Div().Class("fields").Body(fields...),
		))
	}
	return ui.Div().Class("build-cards").Body(
		&diagram{page: c.page, Diagram: form.Diagram},
		ui.Div().Class("key-groups").Body(groups...),
	)
}

// keyField is one recipe key: its control, its help, and what is wrong with it.
type keyField struct {
	ui.Compo
	page  *state.Page
	Field state.Field
}

func (k *keyField) Render() ui.UI {
	f := k.Field
	id := "key-" + f.Name
	about := f.Help
	if f.Unused {
		about += " It has no effect in this recipe."
	}
	return ui.Div().Class("field").DataSet("changed", f.Changed).DataSet("unused", f.Unused).
		DataSet("wide", !f.Numeric && f.Choices == nil).Body(
		ui.Div().Class("field-name").Body(
			ui.B().ID(id+"-name").Text(f.Name),
			ui.If(f.Changed, func() ui.UI {
				return button("reset-"+f.Name, "Reset", func() {
					k.page.ResetKey(f.Name)
					focus(id) // this button is about to go
				}).Class("reset").Title("Back to "+f.Preset).Aria("label", "Reset "+f.Name+" to "+f.Preset)
			}),
		),
		k.control(id),
		ui.Div().ID(id+"-help").Class("field-help").Body(
			problem("problem-"+f.Name, f.Problem),
			ui.P().Class("help").Text(about),
		),
	)
}

func (k *keyField) control(id string) ui.UI {
	f := k.Field
	take := func(text string) { k.page.Type(f.Name, text) }
	if f.Choices == nil {
		return textInput(id, f.Text, f.Problem != "", take).Title(f.Accepts).Aria("labelledby", id+"-name").Aria("describedby", id+"-help")
	}
	var options []ui.UI
	for _, choice := range f.Choices {
		options = append(options, ui.Option().Value(choice).Selected(choice == f.Text).Text(choice))
	}
	return ui.Select().DataSet("testid", id).Aria("labelledby", id+"-name").Aria("describedby", id+"-help").
		OnChange(typed(take), ui.EventScope(id)).Body(options...)
}

// textInput is plain text even for numbers, as a number input hides what it cannot parse.
func textInput(id, text string, invalid bool, take func(string)) ui.HTMLInput {
	return ui.Input().Type("text").DataSet("testid", id).Value(text).Aria("invalid", invalid).
		Attr("autocomplete", "off").Attr("autocapitalize", "off").Spellcheck(false).OnInput(typed(take), ui.EventScope(id))
}

func typed(take func(string)) ui.EventHandler {
	return func(_ ui.Context, event ui.Event) { take(event.Get("target").Get("value").String()) }
}

// problem is always there, though empty, so that a screen reader hears it fill.
func problem(id, text string) ui.HTMLP {
	return ui.P().Class("help problem").DataSet("testid", id).Aria("live", "polite").Text(text)
}
