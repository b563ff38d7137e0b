package state

import (
	"errors"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/recipe"
)

const (
	layersKey      = "layers"
	rateChangesKey = "rate-changes"
)

// Builder is what the visitor has typed into the Build view. The page's recipe
// follows it for as long as it can be trained, and otherwise stays as it was.
type Builder struct {
	typed  map[string]string // by key, letter for letter
	layers []LayerDraft      // nil unless the diagram was edited after the layers field
	over   recipe.Recipe     // the page's recipe when form was made
	shape  recipe.Shape      // of the data then
	form   *Form
}

// Form is the Build view as it should look. It is never changed: an edit makes a new one.
type Form struct {
	Version    int
	Groups     []FieldGroup
	Diagram    Diagram
	Adaptation string // how the recipe is changed to suit the data
	Changed    int    // how many keys differ from the preset
	Problem    string // the first, with its key; empty if the form can be trained
}

// FieldGroup is the fields under one heading.
type FieldGroup struct {
	Name   string
	Fields []Field
}

// Field is one recipe key in the form.
type Field struct {
	Name, Help, Accepts string
	Choices             []string
	Numeric             bool
	Text, Preset        string // the value as typed, and the preset's
	Changed, Unused     bool
	Problem             string
}

// Form returns the Build view's content. What was typed is dropped once the recipe is replaced from elsewhere.
func (p *Page) Form() *Form {
	b := &p.Builder
	if b.form == nil || b.over != p.Recipe || b.shape != p.shape() {
		if b.over.RateChanges = p.Recipe.RateChanges; b.over == p.Recipe && b.typed != nil {
			delete(b.typed, rateChangesKey) // a run recorded a change of rate
		} else {
			b.typed, b.layers = map[string]string{}, nil
		}
		p.settle()
	}
	return b.form
}

// PickPreset starts again from a preset.
func (p *Page) PickPreset(name string) {
	p.Open("preset=" + name)
	p.Builder.over, p.trail.picked = recipe.Recipe{}, true
}

// Type takes the text of a key's field.
func (p *Page) Type(key, text string) {
	p.Form()
	p.Builder.typed[key] = text
	if !slices.Contains(p.given, key) {
		p.given = append(p.given, key)
	}
	if key == layersKey {
		p.Builder.layers = nil
	}
	p.LinkProblem = ""
	p.settle()
}

// ResetKey gives a key the preset's value.
func (p *Page) ResetKey(key string) {
	p.Type(key, presetOf(p.Recipe).Get(key))
	p.given = slices.DeleteFunc(p.given, func(name string) bool { return name == key })
	p.settle()
}

// TrainForm trains what was built, and shows it learning.
func (p *Page) TrainForm() {
	if p.Form().Problem == "" && p.CanTrain() {
		p.Train()
		p.Show(TrainView)
	}
}

func presetOf(r recipe.Recipe) recipe.Recipe {
	preset, _ := r.With("preset", r.Preset)
	return preset
}

// settle lays what was typed over the recipe, and makes the form.
func (p *Page) settle() {
	b := &p.Builder
	draft, problems := p.Recipe, map[string]string{}
	note := func(err error) {
		if bad, ok := errors.AsType[*recipe.KeyError](err); ok && problems[bad.Key] == "" {
			problems[bad.Key] = sentence(bad.Problem)
		}
	}
	for key, text := range b.typed {
		var err error
		draft, err = draft.With(key, text)
		note(err)
	}
	err := p.Adapted(draft).Check(p.shape())
	if note(err); err == nil {
		p.Recipe = draft
	}

	form := &Form{Diagram: p.diagram(p.Adapted(draft)), Adaptation: draft.NoteFor(p.shape(), p.given...)}
	if b.form != nil {
		form.Version = b.form.Version + 1
	}
	if own := form.Diagram.firstProblem(); own != "" && b.layers != nil {
		problems[layersKey] = own
	}
	form.addFields(draft, p.Adapted(draft), b.typed, problems)
	b.over, b.shape, b.form = p.Recipe, p.shape(), form
}

// addFields adds a field for each key but the preset, and leaves out groups that have no effect.
func (f *Form) addFields(draft, adapted recipe.Recipe, typed, problems map[string]string) {
	preset, keys := presetOf(draft), recipe.Keys()[1:]
	matters := map[string]bool{}
	for _, key := range keys {
		matters[key.Group] = matters[key.Group] || draft.Uses(key.Name) || problems[key.Name] != ""
	}
	for _, key := range keys {
		field := Field{
			Name: key.Name, Help: key.Help, Accepts: key.Accepts, Choices: key.Choices, Numeric: key.Numeric,
			Text: adapted.Get(key.Name), Preset: preset.Get(key.Name), Unused: !draft.Uses(key.Name), Problem: problems[key.Name],
		}
		field.Changed = draft.Get(key.Name) != field.Preset
		if text, ok := typed[key.Name]; ok {
			field.Text, field.Changed = text, field.Changed || field.Problem != "" && text != field.Preset
		}
		if field.Changed {
			f.Changed++
		}
		if f.Problem == "" && field.Problem != "" {
			f.Problem = key.Name + ": " + strings.ToLower(field.Problem[:1]) + field.Problem[1:]
		}
		if !matters[key.Group] {
			continue
		}
		switch n := len(f.Groups); {
		case n == 1 && f.Groups[0].Name == keys[0].Group: // the method heads the group that it brings
			f.Groups[0].Name = key.Group
		case n == 0 || f.Groups[n-1].Name != key.Group:
			f.Groups = append(f.Groups, FieldGroup{Name: key.Group})
		}
		group := &f.Groups[len(f.Groups)-1]
		group.Fields = append(group.Fields, field)
	}
}
