//go:build js && wasm

package main

import (
	"sync"
	"syscall/js"

	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
	"github.com/inkling/inkling/wasm/trainer"
)

const helperName = "helper"

// startHelper starts a second worker from this one's script. It returns nil in
// that worker itself, and on a machine with no core or memory to spare.
func startHelper() trainer.Helper {
	const leastGigabytes = 2
	navigator, constructor := js.Global().Get("navigator"), js.Global().Get("Worker")
	cores, memory := navigator.Get("hardwareConcurrency"), navigator.Get("deviceMemory")
	if js.Global().Get("name").String() == helperName || !constructor.Truthy() ||
		!cores.Truthy() || cores.Int() < 2 || memory.Truthy() && memory.Float() < leastGigabytes {
		return nil
	}
	worker := constructor.New(js.Global().Get("location").Get("href"), web.Object{"name": helperName})
	lost := make(chan struct{})
	lose := sync.OnceFunc(func() { close(lost) })
	web.Listen(worker, "message", func(posted js.Value) {
		var event message.Event
		if _, err := web.Open(posted, &event); err == nil && event.Kind == message.Holding {
			web.WhenFree(event.Lock, lose)
		} else {
			lose() // it has nothing else to report but its crash
		}
	})
	web.Listen(worker, "error", func(event js.Value) {
		event.Call("preventDefault") // or the page would take it for this worker's
		lose()
	})
	return func(request message.Request) message.Line {
		channel := js.Global().Get("MessageChannel").New()
		if err := web.Post(worker, request, request.Payload, nil, channel.Get("port2")); err != nil {
			lose()
		}
		return openLine(channel.Get("port1"), lost)
	}
}
