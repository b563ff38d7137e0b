package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/ink"
)

// teachCard is the visitor's own digits. It lies over the training card, so that the pad stays in reach.
type teachCard struct {
	ui.Compo
	page    *state.Page
	Edition int // with Lesson, tells go-app when to redraw
	Lesson  state.Lesson
}

func teachView(page *state.Page) ui.UI {
	set := &page.Handwriting
	if !set.Open {
		return ui.Span().Hidden(true)
	}
	return &teachCard{page: page, Edition: set.Edition(), Lesson: page.Lesson()}
}

// OnMount brings a card that was asked for into sight, as on a phone it lies below the screen.
func (c *teachCard) OnMount(ui.Context) {
	if set := &c.page.Handwriting; set.Asked {
		set.Asked = false
		c.JSValue().Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

func (c *teachCard) Render() ui.UI {
	set, lesson := &c.page.Handwriting, c.page.Lesson()
	about := help("own-help", "Digits that you named, kept in this browser. Three of each are plenty.")
	if warning := set.Warning(); warning != "" {
		about.Class("problem").Text(warning)
	}
	phase := "ready"
	switch {
	case lesson.Busy:
		phase = "learning"
	case lesson.Failed:
		phase = "failed"
	case lesson.CanUndo:
		phase = "done"
	}
	return ui.Section().Class("card teach").Aria("labelledby", "teach-title").Body(
		box("teach-head",
			ui.Div().Body(ui.H2().ID("teach-title").Text("Your handwriting"), about),
			button("teach-close", "Close", func() {
				set.Open = false
				focus("teach")
			}),
		),
		c.samples(),
		c.editor(),
		box("status",
			box("status-text", ui.P().Class("headline").Text(lesson.Headline), ui.P().Class("detail").Text(lesson.Detail)),
			ui.If(lesson.Busy, func() ui.UI { return ui.Progress().Aria("hidden", true) }),
		).DataSet("testid", "lesson").DataSet("state", phase).Role("status"),
		box("row teach-actions",
			button("learn", "Learn my handwriting", c.page.Learn).Class("primary").Disabled(!lesson.CanLearn),
			button("unlearn", "Undo learning", c.page.Unlearn).Title("Bring back the model as it was").Disabled(!lesson.CanUndo),
			button("own-download", "Download", func() { download("my-handwriting.jsonl", "application/jsonl", set.StrokeFile()) }).
				Title("Save the digits as a stroke file, which inkling train reads").Disabled(len(set.Samples()) == 0),
		),
	)
}

// samples lays the set out by digit, which shows what is missing.
func (c *teachCard) samples() ui.UI {
	set := &c.page.Handwriting
	var tiles [10][]ui.UI
	for i, sample := range set.Samples() {
		rgba := make([]byte, 4*len(sample.Picture))
		whiteInk(rgba, sample.Picture[:])
		tile := button("sample-"+strconv.Itoa(i), "", func() {
			if chosen := set.Samples()[i]; set.Selected == chosen {
				set.Selected = nil
			} else {
				set.Selected = chosen
			}
		}).Aria("label", "Sample "+strconv.Itoa(i+1)+", a "+strconv.Itoa(sample.Label)).Aria("pressed", sample == set.Selected)
		tiles[sample.Label] = append(tiles[sample.Label], tile.Body(pixels(inspect.Picture{Width: ink.Side, Height: ink.Side, RGBA: rgba})))
	}
	var rows []ui.UI
	for digit, own := range tiles {
		rows = append(rows, ui.Li().Body(ui.B().Text(strconv.Itoa(digit)), box("own-tiles", own...)))
	}
	return ui.Ol().Class("own").DataSet("testid", "own").DataSet("samples", len(set.Samples())).Body(rows...)
}

func (c *teachCard) editor() ui.UI {
	set := &c.page.Handwriting
	var keys []ui.UI
	for digit := range 10 {
		name := strconv.Itoa(digit)
		keys = append(keys, button("relabel-"+name, name, func() { set.Relabel(digit) }).
			Aria("pressed", set.Selected != nil && set.Selected.Label == digit).Disabled(set.Selected == nil))
	}
	remove := button("remove", "Remove", set.Remove).Disabled(set.Selected == nil)
	if set.Selected == nil && set.CanPutBack() {
		remove = button("put-back", "Put back", set.PutBack)
	}
	return box("own-editor",
		help("editor-help", "Tap a sample to give it another number, or to remove it."),
		box("own-keys", append(keys, remove)...).Role("group").Aria("labelledby", "editor-help"),
	)
}
