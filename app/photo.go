package app

import (
	"fmt"
	"html"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/photo"
)

// photoCards is the Photo view. Its fields are all that changes it, so that a run's reports do not redraw its digits.
type photoCards struct {
	ui.Compo
	page             *state.Page
	adding           bool // more tiles are on their way
	Turn             int
	Phase            state.PhotoPhase
	Copied, HasYours bool
}

func photoView(page *state.Page) ui.UI {
	p := &page.Photo
	return &photoCards{page: page, Turn: p.Turn(), Phase: p.Phase, Copied: p.Copied, HasYours: page.Pad.Model(state.Yours) != nil}
}

// tilesAtOnce is how many digits are added to the view in one go, which keeps each task short.
const tilesAtOnce = 10

// OnUpdate implements ui.Updater.
func (c *photoCards) OnUpdate(ctx ui.Context) {
	if p := &c.page.Photo; p.Shown < len(p.Text()) && !c.adding {
		c.adding = true
		ctx.After(16*time.Millisecond, func(ctx ui.Context) {
			c.adding = false
			p.Shown += tilesAtOnce
			c.OnUpdate(ctx)
		})
	}
}

// OnMount implements ui.Mounter.
func (c *photoCards) OnMount(ctx ui.Context) {
	c.page.Photo.Wake()
	c.OnUpdate(ctx)
}

func (c *photoCards) Render() ui.UI {
	return box("view photo", c.pictureCard(), c.digitsCard())
}

func photoCard(title, about string, body ...ui.UI) ui.UI {
	return ui.Section().Class("card").Aria("label", title).Body(append([]ui.UI{box("card-head", ui.H2().Text(title), note(about))}, body...)...)
}

func (c *photoCards) pictureCard() ui.UI {
	p := &c.page.Photo
	choose := func(id string) func() { return func() { ui.Window().GetElementByID(id).Call("click") } }
	input := func(id string) ui.HTMLInput {
		return ui.Input().ID(id).DataSet("testid", id).Type("file").Accept("image/*").Hidden(true)
	}
	var stage ui.UI = ui.Button().Type("button").Class("photo-invitation").OnClick(func(ui.Context, ui.Event) { choose("photo-file")() }).Body(
		ui.Raw(invitationSVG), ui.B().Text("Add a picture of digits"),
		ui.Span().Class("help").Text("Drop or paste it anywhere on the page, or choose one. Plain, ruled and squared paper all work."),
	)
	if p.Picture.URL != "" {
		stage = ui.Raw(boxedPicture(p.Picture, p.Rows))
	}
	return photoCard("Read a photo", "The picture never leaves this tab.",
		box("photo-stage", stage).DataSet("phase", p.Phase),
		box("row photo-sources",
			button("photo-choose", "Choose a picture", choose("photo-file")).Class("primary"),
			button("photo-take", "Take a photo", choose("photo-camera")).Class("photo-take"),
			note(p.Picture.Name),
			input("photo-file"), input("photo-camera").Attr("capture", "environment"),
		),
	)
}

const invitationSVG = `<svg viewBox="0 0 132 72" aria-hidden="true">` +
	`<rect x="2" y="10" width="38" height="52" rx="7"/><rect x="47" y="10" width="38" height="52" rx="7"/><rect x="92" y="10" width="38" height="52" rx="7"/>` +
	`<path d="M13 25c14-7 19 7 6 10 16 0 11 20-7 13M60 30l9-8-3 28M109 22l-8 18 21-1m-6-11-2 23"/></svg>`

// boxedPicture draws the picture with a box round each digit. The browser turns it upright, as it did for reading.
func boxedPicture(picture state.Picture, rows []photo.Row) string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg data-testid="photo-picture" role="img" aria-label="Your picture, with a box round each digit" viewBox="0 0 %d %d">`+
		`<rect class="backdrop" width="%[1]d" height="%[2]d"/><image href="%s" width="%[1]d" height="%[2]d"/>`, picture.Width, picture.Height, html.EscapeString(picture.URL))
	long := float64(max(picture.Width, picture.Height))
	for _, row := range rows {
		for _, digit := range row {
			b := digit.Box.Inset(-1 - digit.Box.Dy()/12)
			tag := min(max(0.36*float64(b.Dy()), long/50), long/20)
			x, y := max(0, float64(b.Min.X)), max(0, float64(b.Min.Y)-0.8*tag)
			wide := tag * (0.5 + 0.5*float64(utf8.RuneCountInString(digit.Guess)))
			fmt.Fprintf(&svg, `<g data-sure="%t"><rect class="frame" x="%d" y="%d" width="%d" height="%d" rx="%.1f"/>`+
				`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1[6]f"/><text x="%.1[11]f" y="%.1f" font-size="%.1f">%s</text></g>`,
				digit.Sure, b.Min.X, b.Min.Y, b.Dx(), b.Dy(), tag/4, x, y, wide, tag, x+wide/2, y+0.8*tag, 0.82*tag, html.EscapeString(digit.Guess))
		}
	}
	return svg.String() + "</svg>"
}

func (c *photoCards) digitsCard() ui.UI {
	p := &c.page.Photo
	headline, detail := p.Summary()
	copyLabel := "Copy text"
	if p.Copied {
		copyLabel = "Copied"
	}
	reader := func(id, label string, r state.Reader) ui.HTMLButton {
		return toggle(id, label, p.Reader == r, func() { c.page.ReadPicture(p.Picture, r) }).
			Disabled(c.page.Pad.Model(r) == nil || p.Phase == state.PhotoReading)
	}
	var rows []ui.UI
	left := p.Shown // none at first: the boxes are work enough for one task
	for i, row := range p.Rows {
		if left > 0 {
			rows = append(rows, &photoRow{photo: p, Turn: p.Turn(), Index: i, Shown: min(left, len(row))})
		}
		left -= len(row)
	}
	return photoCard(state.Capital(p.Noun())+"s", "Left to right, from the top row down.",
		box("status",
			box("status-text", ui.P().Class("headline").Text(headline), ui.P().Class("detail").Text(detail)).Role("status"),
			button("photo-copy", copyLabel, func() { p.Copied = copyText(p.Text()) }).Disabled(len(p.Rows) == 0),
		).DataSet("testid", "photo-status").DataSet("state", p.Phase).DataSet("rows", strings.Join(photo.Lines(p.Rows), "/")),
		ui.Ol().Class("photo-rows").DataSet("testid", "photo-rows").TabIndex(0).Aria("label", "Rows of "+p.Noun()+"s").Body(rows...),
		box("row photo-readers",
			reader("photo-starter", "Starter", state.Starter), reader("photo-yours", "Your model", state.Yours),
			note("Once you have trained a model, it can read the picture too.").Hidden(c.HasYours),
		),
	)
}

// photoRow is a component so that a row that is complete is not drawn again with the next.
type photoRow struct {
	ui.Compo
	photo              *state.Photo
	Turn, Index, Shown int
}

func (r *photoRow) Render() ui.UI {
	if r.Turn != r.photo.Turn() {
		return ui.Li()
	}
	row := r.photo.Rows[r.Index]
	var tiles []ui.UI
	for _, digit := range row[:r.Shown] {
		tiles = append(tiles, digitTile(digit))
	}
	return ui.Li().Body(
		ui.P().Class("photo-line").Body(ui.Span().Class("help").Text("Row "+strconv.Itoa(r.Index+1)), ui.B().Text(row.String())),
		box("photo-tiles", tiles...),
	)
}

func digitTile(digit photo.Digit) ui.UI {
	guess := digit.Guess
	if !digit.Sure {
		guess += "?"
	}
	return ui.Figure().DataSet("sure", digit.Sure).Title(guess).Body(
		pixels(inspect.Ink(digit.Input, digit.Width)),
		ui.FigCaption().Body(ui.B().Text(guess), ui.Span().Text(state.Percent(float64(digit.Chance), 0))),
	)
}

// copyText uses execCommand because, unlike the clipboard API, it also works over plain HTTP.
func copyText(text string) bool {
	document := ui.Window().Get("document")
	focused, field := document.Get("activeElement"), document.Call("createElement", "textarea")
	field.Set("className", "photo-clipboard")
	field.Set("readOnly", true)
	field.Set("value", text)
	document.Get("body").Call("append", field)
	field.Call("select")
	copied := document.Call("execCommand", "copy").Bool()
	field.Call("remove")
	focused.Call("focus")
	return copied
}
