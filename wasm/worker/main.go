//go:build js && wasm

// Command worker loads data and trains inside a Web Worker. It links neither go-app nor net/http.
package main

import (
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall/js"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
	"github.com/inkling/inkling/wasm/trainer"
)

func main() {
	// The heap is mostly pixels, which cost the collector nothing, and wasm memory never shrinks:
	// the default would double it for good.
	debug.SetGCPercent(15)

	go func() {
		if lock := shelf.Name + "worker " + strconv.Itoa(store.NewNumber(0)); web.Hold(lock) {
			send(message.Event{Kind: message.Holding, Lock: lock})
		}
	}()
	mail := openMailbox()
	worker := trainer.New(trainer.Machine{MNIST: load, Files: filesOf, Inflate: inflate, Shelf: shelf}, send)
	trainer.DecodePicture = decodePicture
	trainer.SiteFiles = siteFile
	worker.Helper = startHelper()
	for {
		for len(mail.requests) > 0 {
			request := mail.requests[0]
			mail.requests = mail.requests[1:]
			worker.Handle(request)
		}
		if !worker.Busy() {
			runtime.GC() // now, so that the next run reuses this one's memory
			mail.wait()
			continue
		}
		worker.Step()
		mail.yield()
	}
}

func send(event message.Event) {
	if err := web.Post(js.Global(), event, event.Payload, nil); err != nil {
		panic(err) // the loader script reports a crash to the page
	}
}

// mailbox lets the browser deliver requests without any timer, since hidden tabs throttle those.
type mailbox struct {
	requests []message.Request
	arrived  chan struct{}
	echoed   chan struct{}
	echo     js.Value
}

func openMailbox() *mailbox {
	channel := js.Global().Get("MessageChannel").New()
	m := &mailbox{arrived: make(chan struct{}, 1), echoed: make(chan struct{}, 1), echo: channel.Get("port1")}
	web.Listen(channel.Get("port2"), "message", func(js.Value) { m.echoed <- struct{}{} })
	channel.Get("port2").Call("start")

	web.Listen(js.Global(), "message", m.receive)
	// The loader script kept the requests that came while this program was downloading.
	early := js.Global().Call("takeEarlyMessages")
	for i := range early.Length() {
		m.receive(early.Index(i))
	}
	return m
}

func (m *mailbox) receive(event js.Value) {
	var request message.Request
	payload, err := web.Open(event, &request)
	if err != nil {
		panic(err)
	}
	request.Payload, request.Drops = payload, web.Attached(event)
	if asked := request.Question; asked != nil && asked.Topic == "keep-files" {
		go keepFiles(asked, request.Drops[asked.ID])
		return
	}
	if ports := event.Get("ports"); ports.Length() > 0 {
		request.Line = openLine(ports.Index(0), nil)
	}
	m.requests = append(m.requests, request)
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

// wait blocks until there is a request.
func (m *mailbox) wait() {
	for len(m.requests) == 0 {
		<-m.arrived
	}
}

// yield goes once through the browser's message queue.
func (m *mailbox) yield() {
	m.echo.Call("postMessage", nil)
	<-m.echoed
}
