package app

import (
	"path"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"
)

// KeepHandwriting brings back the visitor's digits from localStorage, stores each
// change, and follows the site's other tabs, which would otherwise overwrite each other.
func (s *Shell) KeepHandwriting() {
	// The 1 is the format: a stroke file. The folder keeps two sites on one origin apart.
	folder, _ := path.Split(location("pathname"))
	key, set := "inkling-handwriting-1:"+folder, &s.page.Handwriting
	restore := func() {
		if stored, ok := callStorage("getItem", key); ok && stored.Truthy() {
			set.Restore(stored.String())
		} else if ok {
			set.Restore("")
		}
	}
	set.Keep = func(strokeFile string) bool {
		_, ok := callStorage("setItem", key, strokeFile)
		return ok
	}
	restore()
	ui.Window().Call("addEventListener", "storage", ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
		if args[0].Get("key").String() == key {
			s.Change(restore)
		}
		return nil
	}))
}

// callStorage reports false if storage is blocked or full. Either throws, which Go sees as a panic.
func callStorage(method string, args ...any) (result ui.Value, ok bool) {
	defer func() { _ = recover() }()
	return ui.Window().Get("Reflect").Call("get", ui.Window(), "localStorage").Call(method, args...), true
}
