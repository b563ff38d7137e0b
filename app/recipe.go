package app

import (
	"cmp"
	"slices"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/recipe"
)

// presetMenu picks the recipe. One that was changed gets an entry of its own, so that the preset can be picked again.
type presetMenu struct {
	ui.Compo
	page   *state.Page
	Recipe recipe.Recipe
	Locked bool
}

func (m *presetMenu) Render() ui.UI {
	current := m.Recipe.Short()
	var options []ui.UI
	listed := false
	for _, preset := range recipe.Presets() {
		fragment := "preset=" + preset.Name
		listed = listed || fragment == current
		options = append(options, ui.Option().Value(preset.Name).Selected(fragment == current).Text(preset.Name))
	}
	if !listed {
		options = append(options, ui.Option().Disabled(true).Selected(true).Text(m.Recipe.Preset+", changed"))
	}
	return ui.Select().DataSet("testid", "preset").Aria("label", "Preset").Aria("describedby", "recipe-help").
		Disabled(m.Locked).OnChange(m.pick).Body(options...)
}

func (m *presetMenu) pick(_ ui.Context, event ui.Event) {
	m.page.PickPreset(event.Get("target").Get("value").String())
}

func presetHelp(name string) string {
	for _, preset := range recipe.Presets() {
		if preset.Name == name {
			return preset.Help
		}
	}
	return ""
}

// recipeSummary says what the recipe is and how it is adapted to the data, or what is wrong with it or the link.
type recipeSummary struct {
	ui.Compo
	Recipe        recipe.Recipe
	Note, Problem string
	Link          state.Notice
}

func (s *recipeSummary) Render() ui.UI {
	about := help("recipe-help", cmp.Or(s.Note, presetHelp(s.Recipe.Preset))).DataSet("testid", "recipe-note").Hidden(s.Link.Headline != "" && s.Note == "")
	if s.Problem != "" {
		about = help("recipe-help", s.Problem).Class("problem").Role("alert").DataSet("testid", "link-problem")
	}
	always := []string{"layers", "optimizer", "rate", "batch", "epochs", "c", "gamma"}
	changes := s.Recipe.Short()
	var facts []ui.UI
	for _, key := range recipe.Keys()[1:] {
		changed := strings.Contains(changes, "&"+key.Name+"=")
		if s.Recipe.Uses(key.Name) && (changed || slices.Contains(always, key.Name)) {
			facts = append(facts, ui.Li().Title(key.Help).DataSet("changed", changed).Body(
				ui.Text(key.Name+" "), ui.B().Text(s.Recipe.Get(key.Name)),
			))
		}
	}
	return ui.Div().ID("recipe").Class("recipe").Body(linkNotice(s.Link), about, ui.Ul().Class("facts").Aria("label", "Recipe").Body(facts...))
}
