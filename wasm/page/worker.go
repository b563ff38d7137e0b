//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

// worker is a Web Worker that starts with its first request, and again with the first after a crash.
type worker struct {
	url     string
	deliver func(message.Event)
	running js.Value
}

func (w *worker) start() {
	if !w.running.Truthy() {
		w.running = js.Global().Get("Worker").New(w.url)
		web.Listen(w.running, "message", w.receive)
		web.Listen(w.running, "error", func(js.Value) { w.crash("the training program did not load or has crashed") })
	}
}

func (w *worker) send(request message.Request) {
	w.start()
	if err := web.Post(w.running, request, request.Payload, request.Drops); err != nil {
		w.crash(err.Error())
	}
}

func (w *worker) receive(posted js.Value) {
	var event message.Event
	payload, err := web.Open(posted, &event)
	switch {
	case err != nil:
		w.crash(err.Error())
	case event.Kind == message.Crashed:
		w.crash(event.Error)
	case event.Kind == message.Holding:
		holder := w.running
		web.WhenFree(event.Lock, func() {
			if w.running.Equal(holder) {
				w.crash("the browser ended the training program")
			}
		})
	default:
		event.Payload = payload
		w.deliver(event)
	}
}

func (w *worker) crash(cause string) {
	if !w.running.Truthy() {
		return
	}
	w.end()
	w.deliver(message.Event{Kind: message.Crashed, Error: cause})
}

// end gives back the worker's memory.
func (w *worker) end() {
	if w.running.Truthy() {
		w.running.Call("terminate")
		w.running = js.Undefined()
	}
}
