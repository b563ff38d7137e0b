package web

import "syscall/js"

// Locks returns the browser's lock manager, which is undefined over plain HTTP.
func Locks() js.Value { return js.Global().Get("navigator").Get("locks") }

// Hold takes a lock until this tab or worker ends, and reports whether the browser let it. It blocks.
func Hold(name string) bool {
	if !Locks().Truthy() {
		return false
	}
	held := make(chan bool, 2)
	granted := js.FuncOf(func(js.Value, []js.Value) any {
		held <- true
		return js.Global().Get("Promise").New(js.Global().Get("Boolean")) // never settles
	})
	go func() {
		_, _ = Await(Locks().Call("request", name, granted)) // ends only if it is refused
		held <- false
	}()
	return <-held
}

// WhenFree calls then once the holder of a lock has ended. A browser gives no other sign of a worker that it has killed.
func WhenFree(name string, then func()) {
	if !Locks().Truthy() {
		return
	}
	go func() {
		if _, err := Await(Locks().Call("request", name, js.Global().Get("Boolean"))); err == nil {
			then()
		}
	}()
}
