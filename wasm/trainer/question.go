package trainer

import (
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

// Topic answers one kind of question about the data, with a reply that travels as JSON and
// perhaps some bytes. The data is empty until it has been loaded. A long one calls breathe often,
// so that requests are read and a run goes on.
type Topic func(data recipe.Data, question []byte, payload []byte, breathe func()) (reply any, answer []byte, err error)

var topics = map[string]Topic{"photo": readPhoto, "survey": survey, "teach": teach}

// An inquiry works on a question for a slice of time, and reports whether there is more to do.
type inquiry func() (_ struct{}, more bool)

func (t *Trainer) ask(question message.Question, payload []byte) {
	next, _ := iter.Pull(func(yield func(struct{}) bool) { // always pulled to its end
		resumed := time.Now()
		event, err := t.consider(question, payload, func() {
			if time.Since(resumed) >= slice {
				yield(struct{}{})
				resumed = time.Now()
			}
		})
		if err != nil {
			event = message.Event{Error: err.Error()}
		}
		event.Kind, event.Question = message.Answer, question.ID
		t.send(event)
	})
	t.inquiries = append(t.inquiries, next)
}

func (t *Trainer) consider(question message.Question, payload []byte, breathe func()) (event message.Event, err error) {
	topic, known := topics[question.Topic]
	if !known {
		return event, fmt.Errorf("there is no topic %q", question.Topic)
	}
	var reply any
	if reply, event.Payload, err = topic(t.data, question.Body, payload, breathe); err == nil {
		event.Reply, err = json.Marshal(reply)
	}
	return event, err
}

// answer works on the oldest question, if there is one.
func (t *Trainer) answer() {
	if len(t.inquiries) == 0 {
		return
	}
	if _, more := t.inquiries[0](); !more {
		t.inquiries = t.inquiries[1:]
	}
}
