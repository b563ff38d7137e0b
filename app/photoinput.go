package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/photo"
)

// acceptPictures takes a picture that is dropped or pasted anywhere on the page, or chosen in the Photo view.
func (s *Shell) acceptPictures() {
	document := ui.Window().Get("document")
	listen := func(name string, handle func(event ui.Value)) {
		document.Call("addEventListener", name, ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
			handle(args[0])
			return nil
		}))
	}
	highlight := func(on bool) { document.Get("documentElement").Get("classList").Call("toggle", "dropping", on) }
	take := func(event, source ui.Value) {
		if source.Truthy() && source.Get("files").Length() > 0 {
			event.Call("preventDefault")
			s.openPicture(source.Get("files").Index(0))
		}
	}
	listen("dragover", func(event ui.Value) {
		if event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			event.Call("preventDefault")
			highlight(true)
			s.page.Photo.Wake()
		}
	})
	listen("dragleave", func(event ui.Value) { highlight(event.Get("relatedTarget").Truthy() && isDropping(document)) })
	listen("drop", func(event ui.Value) {
		highlight(false)
		if !event.Get("defaultPrevented").Bool() { // as it is for data and models
			take(event, event.Get("dataTransfer"))
		}
	})
	listen("paste", func(event ui.Value) {
		// A spreadsheet copies a picture of its cells along with their text, and a field wants the text.
		data := event.Get("clipboardData")
		if !event.Get("target").Get("select").Truthy() || data.Call("getData", "text/plain").String() == "" {
			take(event, data)
		}
	})
	listen("change", func(event ui.Value) {
		if input := event.Get("target"); input.Call("matches", ".photo [type=file]").Bool() {
			take(event, input)
			input.Set("value", "") // so that the same file can be chosen again
		}
	})
}

func isDropping(document ui.Value) bool {
	return document.Get("documentElement").Get("classList").Call("contains", "dropping").Bool()
}

// openPicture learns a file's size from an image element, which decodes nothing until it is shown.
func (s *Shell) openPicture(file ui.Value) {
	urls, current := ui.Window().Get("URL"), &s.page.Photo
	s.Change(func() {
		if current.Picture.URL != "" {
			urls.Call("revokeObjectURL", current.Picture.URL)
		}
		s.page.ExpectPicture(file.Get("name").String())
		turn, picture := current.Turn(), current.Picture
		picture.URL = urls.Call("createObjectURL", file).String()
		// then goes on among the page's events, unless another picture has come.
		then := func(next func(result ui.Value) error) ui.Func {
			return ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
				s.Change(func() {
					if current.Turn() != turn {
						urls.Call("revokeObjectURL", picture.URL)
					} else if err := next(args[0]); err != nil {
						urls.Call("revokeObjectURL", picture.URL)
						current.Fail(err)
					}
				})
				return nil
			})
		}
		refuse := then(func(ui.Value) error { return state.ErrNotAPicture })
		read := then(func(buffer ui.Value) error {
			picture.File = make([]byte, buffer.Get("byteLength").Int())
			ui.CopyBytesToGo(picture.File, ui.Window().Get("Uint8Array").New(buffer))
			ui.Window().Call("setTimeout", then(func(ui.Value) error { // copying was work enough for one task
				s.page.ReadPicture(picture, current.Reader)
				return nil
			}), 0, buffer)
			return nil
		})
		image := ui.Window().Get("Image").New()
		image.Set("onerror", refuse)
		image.Set("onload", then(func(ui.Value) error {
			picture.Width, picture.Height = image.Get("naturalWidth").Int(), image.Get("naturalHeight").Int()
			err := photo.CheckSize(picture.Width, picture.Height)
			if err == nil {
				file.Call("arrayBuffer").Call("then", read, refuse)
			}
			return err
		}))
		image.Set("src", picture.URL)
	})
}
