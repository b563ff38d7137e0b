// Package client is the page's end of the conversation with a worker, without the browser.
// It may import app/state, app/source, message and nn.
package client

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/wasm/message"
)

// Client turns the calls of state.Trainer into requests.
type Client struct {
	Source message.Source
	Send   func(message.Request)
}

// Load implements state.Trainer.
func (c Client) Load(turn int, change source.Change, drops map[int]any, fresh bool) {
	c.Send(message.Request{Command: message.Load, Source: &c.Source, Turn: turn, Change: &change, Drops: drops, Fresh: fresh})
}

// CancelLoad implements state.Trainer.
func (c Client) CancelLoad() { c.Send(message.Request{Command: message.Cancel}) }

// Start implements state.Trainer.
func (c Client) Start(run *state.Run) {
	c.Send(message.Request{Command: message.Start, Run: run.ID, Recipe: &run.Recipe, Ticket: run.Ticket})
}

// Queue implements state.Trainer.
func (c Client) Queue(runs []*state.Run, sideBySide bool) {
	request := message.Request{Command: message.Queue, SideBySide: sideBySide}
	for _, run := range runs {
		request.Jobs = append(request.Jobs, message.Job{Run: run.ID, Recipe: run.Recipe, Ticket: run.Ticket})
	}
	c.Send(request)
}

// Pause implements state.Trainer.
func (c Client) Pause() { c.Send(message.Request{Command: message.Pause}) }

// Resume implements state.Trainer.
func (c Client) Resume() { c.Send(message.Request{Command: message.Resume}) }

// Stop implements state.Trainer.
func (c Client) Stop() { c.Send(message.Request{Command: message.Stop}) }

// Watch implements state.Trainer.
func (c Client) Watch(on bool) {
	command := message.Unwatch
	if on {
		command = message.Watch
	}
	c.Send(message.Request{Command: command})
}

// SetRate implements state.Trainer.
func (c Client) SetRate(rate float64) { c.Send(message.Request{Command: message.SetRate, Rate: rate}) }

// Ask implements state.Trainer.
func (c Client) Ask(id int, topic string, question any, payload []byte, drop any) error {
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	asked := &message.Question{ID: id, Topic: topic, Body: body}
	c.Send(message.Request{Command: message.Ask, Question: asked, Payload: payload, Drops: map[int]any{id: drop}, Source: &c.Source})
	return nil
}

var phases = map[message.Kind]state.Phase{
	message.Training: state.Training,
	message.Paused:   state.Paused,
	message.Stopped:  state.Stopped,
	message.Done:     state.Done,
	message.Failed:   state.Failed,
}

// Deliver applies a worker's event to the page.
func Deliver(page *state.Page, event message.Event) {
	switch event.Kind {
	case message.Loading:
		page.DataArriving(event.Turn, event.Fraction)
	case message.Loaded:
		page.DataLoaded(event.Turn, event.Loaded)
	case message.LoadFailed:
		page.DataRefused(event.Turn, event.Error, event.Refusal)
	case message.Crashed:
		page.WorkerLost(event.Error)
	case message.Answering:
		page.Answering(event.Question, event.Fraction)
	case message.Answer:
		var err error
		if event.Error != "" {
			err = errors.New(event.Error)
		}
		page.Answered(event.Question, event.Reply, event.Payload, err)
	default:
		report := state.Report{Run: event.Run, Phase: phases[event.Kind], Progress: event.Progress, Problem: event.Error, Recipe: event.Recipe, Kept: event.Kept}
		if event.Payload != nil {
			model, err := modelfile.Read(bytes.NewReader(event.Payload))
			// Weights that are no longer finite do not load. Before the end, the worker is about to say why.
			if err != nil && event.Kind != message.Training && event.Kind != message.Paused {
				report.Phase, report.Problem = state.Failed, err.Error()
			}
			report.Model, report.File = model, event.Payload
		}
		page.Receive(report)
	}
}
