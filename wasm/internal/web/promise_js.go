package web

import (
	"errors"
	"syscall/js"
)

// Object is a JavaScript object literal.
type Object = map[string]any

// Await blocks until the promise settles. It must not be called from a JavaScript callback.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		settled <- nil
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(js.Global().Call("String", args[0]).String())
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	err := <-settled
	return value, err
}

// Listen calls handle for every such event, for as long as the program runs.
func Listen(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
}

// ToJS copies bytes into a new Uint8Array.
func ToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// ToGo copies a Uint8Array into a new slice.
func ToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
