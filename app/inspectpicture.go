package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
)

// pixelCanvas shows a picture, a canvas pixel for each of its own. Words beside it say what it is.
type pixelCanvas struct {
	ui.Compo
	Width, Height int
	Signed        bool
	RGBA          string // which go-app compares at a stroke, where it would walk through a slice
}

func pixels(p inspect.Picture) ui.UI {
	return &pixelCanvas{Width: p.Width, Height: p.Height, Signed: p.Signed, RGBA: string(p.RGBA)}
}

func (c *pixelCanvas) Render() ui.UI {
	return ui.Canvas().Class("pixels").DataSet("signed", c.Signed).Aria("hidden", true)
}

func (c *pixelCanvas) OnMount(ctx ui.Context) {
	ctx.PreventUpdate()
	c.OnUpdate(ctx)
}

// OnUpdate also sizes the canvas. go-app would do that afterwards, and so wipe it.
func (c *pixelCanvas) OnUpdate(ui.Context) {
	canvas := c.JSValue()
	canvas.Set("width", c.Width)
	canvas.Set("height", c.Height)
	context := canvas.Call("getContext", "2d")
	image := context.Call("createImageData", c.Width, c.Height)
	ui.CopyBytesToJS(image.Get("data"), []byte(c.RGBA))
	context.Call("putImageData", image, 0, 0)
}

func captioned(p inspect.Picture, caption string) ui.UI {
	if caption == "" {
		return pixels(p)
	}
	return ui.Figure().Body(pixels(p), ui.FigCaption().Class("help").Text(caption))
}

// tiles lays out a gallery's pictures. A lone wide one is a strip of units, and gets the whole row.
func tiles(g inspect.Gallery) ui.HTMLDiv {
	var pictures []ui.UI
	for _, p := range g.Pictures {
		pictures = append(pictures, captioned(p, p.Caption))
	}
	class := "tiles"
	if len(pictures) == 1 && g.Pictures[0].Width > g.Pictures[0].Height {
		class = "unit-strip"
	}
	return box(class, pictures...).Role("img").Aria("label", g.Title)
}

func signKey(positive, negative string) ui.UI {
	return ui.P().Class("help sign-key").Body(ui.Span().Class("warm").Text(positive+" (light)"), ui.Span().Class("cool").Text(negative+" (dark)"))
}
