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
	if w.running.Truthy() {
		return
	}
	early := js.Global().Get("earlyWorker") // which the loader script may have started
	js.Global().Delete("earlyWorker")
	if early.Truthy() {
		w.running = early.Get("worker")
	} else {
		w.running = js.Global().Get("Worker").New(w.url)
	}
	web.Listen(w.running, "message", w.receive)
	web.Listen(w.running, "error", w.receive)
	for i := 0; early.Truthy() && i < early.Get("events").Length(); i++ {
		w.receive(early.Get("events").Index(i))
	}
}

func (w *worker) send(request message.Request) {
	if w.start(); !w.running.Truthy() {
		return // it had crashed already, and the page has been told
	}
	if err := web.Post(w.running, request, request.Payload, request.Drops); err != nil {
		w.crash(err.Error())
	}
}

func (w *worker) receive(posted js.Value) {
	if posted.Get("type").String() == "error" {
		w.crash("the training program did not load or has crashed")
		return
	}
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
