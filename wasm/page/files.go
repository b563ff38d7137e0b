//go:build js && wasm

package main

import (
	"strings"
	"syscall/js"

	"github.com/inkling/inkling/app"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/wasm/internal/web"
)

// acceptFiles takes data and model files that are dropped anywhere, or picked in an element with a data-place.
// Pictures that are dropped outside such an element are left to the Photo view.
func acceptFiles(page *state.Page, shell *app.Shell) {
	take := func(place string, names []string, pairs []any, folder string) {
		drop := js.ValueOf(pairs)
		shell.Change(func() { page.TakeFiles(place, names, folder, drop) })
	}
	body := js.Global().Get("document").Get("documentElement") // which hears an event before the document does
	web.Listen(body, "change", func(event js.Value) {
		if input := event.Get("target"); input.Call("matches", "[data-place] [type=file]").Bool() {
			var found listing
			found.addAll(input.Get("files"))
			input.Set("value", "") // so that the same file can be chosen again
			take(placeOf(input), found.names, found.pairs, found.folder)
		}
	})
	web.Listen(body, "drop", func(event js.Value) {
		transfer, place := event.Get("dataTransfer"), placeOf(event.Get("target"))
		files := transfer.Get("files")
		if files.Length() == 0 || place == "" && state.IsPicture(files.Index(0).Get("name").String(), files.Index(0).Get("type").String()) {
			return
		}
		event.Call("preventDefault")
		// The browser empties the transfer once this returns.
		var found listing
		var folders []js.Value
		items := transfer.Get("items")
		for i := range items.Length() {
			if entry := items.Index(i).Call("webkitGetAsEntry"); entry.Truthy() && entry.Get("isDirectory").Bool() {
				folders, found.folder = append(folders, entry), entry.Get("name").String()
			} else if file := items.Index(i).Call("getAsFile"); file.Truthy() {
				found.add(file.Get("name").String(), file)
			}
		}
		if len(folders) > 0 {
			shell.Change(func() { page.ExpectFolder(place, found.folder) })
		}
		go func() {
			for _, folder := range folders {
				if err := found.addFolder(folder); err != nil {
					shell.Change(func() { page.RefuseFolder(place, folder.Get("name").String(), err) })
					return
				}
			}
			take(place, found.names, found.pairs, found.folder)
		}()
	})
}

func placeOf(target js.Value) string {
	if target.Get("closest").Truthy() {
		if zone := target.Call("closest", "[data-place]"); zone.Truthy() {
			return zone.Get("dataset").Get("place").String()
		}
	}
	return ""
}

// A listing is files as the worker takes them: pairs of a name and a File.
type listing struct {
	names  []string
	pairs  []any
	folder string // one that they lie in, if any
}

func (l *listing) add(name string, file js.Value) {
	l.names, l.pairs = append(l.names, name), append(l.pairs, []any{name, file})
}

func (l *listing) addAll(files js.Value) {
	for i := range files.Length() {
		file := files.Index(i)
		name := file.Get("webkitRelativePath").String()
		if name == "" {
			name = file.Get("name").String()
		} else {
			l.folder, _, _ = strings.Cut(name, "/")
		}
		l.add(name, file)
	}
}

// addFolder lists a dropped folder, which the browser gives out a few entries at a time.
func (l *listing) addFolder(folder js.Value) error {
	promise := js.Global().Get("Promise")
	later := func(object js.Value, method string) js.Value {
		return promise.New(object.Get(method).Call("bind", object))
	}
	for reader := folder.Call("createReader"); ; {
		entries, err := web.Await(later(reader, "readEntries"))
		if err != nil || entries.Length() == 0 {
			return err
		}
		var names []string
		var pending []any
		for i := range entries.Length() {
			if entry := entries.Index(i); entry.Get("isFile").Bool() {
				names, pending = append(names, entry.Get("fullPath").String()[1:]), append(pending, later(entry, "file"))
			} else if err := l.addFolder(entry); err != nil {
				return err
			}
		}
		files, err := web.Await(promise.Call("all", pending))
		if err != nil {
			return err
		}
		for i, name := range names {
			l.add(name, files.Index(i))
		}
	}
}
