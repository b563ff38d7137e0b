//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"

	"github.com/inkling/inkling/app"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/wasm/message"
)

// connectPublishing gives each zip a worker of its own, which holds up no run and takes its memory with it when it ends.
func connectPublishing(publishing *state.Site, shell *app.Shell, site message.Site) {
	zipper := &worker{url: site.Worker}
	zipper.deliver = func(event message.Event) {
		if event.Kind == message.Answering {
			shell.Change(func() { publishing.Zipping(event.Fraction) })
			return
		}
		var err error
		switch {
		case event.Kind == message.Crashed:
			err = errors.New("the program that makes the zip did not load, or ran out of memory")
		case event.Error != "":
			err = errors.New(event.Error)
		}
		zipper.end()
		shell.Change(func() { publishing.Zipped(event.Payload, err) })
	}
	publishing.Send = func(title string, model []byte) {
		body, _ := json.Marshal(message.Publication{Site: site, Title: title}) // strings and numbers cannot fail
		zipper.end()
		zipper.send(message.Request{Command: message.Ask, Question: &message.Question{Topic: "publish", Body: body}, Payload: model})
	}
}
