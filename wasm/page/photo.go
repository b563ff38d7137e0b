//go:build js && wasm

package main

import (
	"errors"
	"strconv"
	"time"

	"github.com/inkling/inkling/app"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/wasm/message"
)

// connectPhotos gives pictures a worker of their own, so that they wait for neither the data nor a run, and cannot crash one.
func connectPhotos(photo *state.Photo, shell *app.Shell, workerURL string) {
	const quiet = time.Minute // after which the worker gives back its memory
	latest, reading := 0, false
	reader := &worker{url: workerURL}
	idle := time.AfterFunc(quiet, func() {
		if !reading {
			reader.end()
		}
	})
	reader.deliver = func(event message.Event) {
		var err error
		switch {
		case event.Kind == message.Crashed:
			event.Question, err = latest, errors.New("the program that reads pictures did not load, or ran out of memory")
		case event.Error != "":
			err = errors.New(event.Error)
		}
		reading = reading && event.Question != latest
		idle.Reset(quiet)
		shell.Change(func() { photo.Answered(event.Question, event.Reply, err) })
	}
	photo.Wake = func() {
		reader.start()
		idle.Reset(quiet)
	}
	photo.Send = func(turn, modelBytes int, payload []byte) {
		latest, reading = turn, true
		question := &message.Question{ID: turn, Topic: "photo", Body: []byte(strconv.Itoa(modelBytes))}
		reader.send(message.Request{Command: message.Ask, Question: question, Payload: payload})
	}
}
