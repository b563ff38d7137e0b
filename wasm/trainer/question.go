package trainer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

// A topic answers one kind of question, with a reply that travels as JSON and perhaps some bytes.
// A long one calls breathe or progress often, so that requests are read and a run goes on.
type topic func(*Trainer, *question) (reply any, answer []byte, err error)

var topics = map[string]topic{
	"photo": readPhoto, "survey": survey, "examples": examples, "teach": teach, "publish": publishSite,
	"formats": formats, "export": exportModel, "import": importModel, "submission": submission,
}

// A question is what a topic has to go on.
type question struct {
	body, payload []byte
	drop          any      // files that go with it, or nil
	held          *holding // the data when it was asked, whatever comes later
	breathe       func()
	progress      func(fraction float64)
}

func (q *question) decode(into any) error { return json.Unmarshal(q.body, into) }

// model reads the payload as a model file.
func (q *question) model() (*recipe.Model, error) { return modelfile.Read(bytes.NewReader(q.payload)) }

// An inquiry works on a question for a slice of time, and reports whether there is more to do.
type inquiry func() (_ struct{}, more bool)

func (t *Trainer) ask(request message.Request) {
	asked := request.Question
	if request.Source != nil {
		t.site = *request.Source
	}
	q := &question{body: asked.Body, payload: request.Payload, drop: request.Drops[asked.ID], held: t.held}
	next, _ := iter.Pull(func(yield func(struct{}) bool) { // always pulled to its end
		resumed, reported := time.Now(), time.Now()
		q.breathe = func() {
			if time.Since(resumed) >= slice {
				yield(struct{}{})
				resumed = time.Now()
			}
		}
		q.progress = func(fraction float64) {
			if q.breathe(); resumed.Sub(reported) >= reportEvery {
				reported = resumed
				t.send(message.Event{Kind: message.Answering, Question: asked.ID, Fraction: fraction})
			}
		}
		event, err := t.consider(asked.Topic, q)
		if err != nil {
			event = message.Event{Error: err.Error()}
		}
		event.Kind, event.Question = message.Answer, asked.ID
		t.send(event)
	})
	t.inquiries = append(t.inquiries, next)
}

func (t *Trainer) consider(name string, q *question) (event message.Event, err error) {
	topic, known := topics[name]
	if !known {
		return event, fmt.Errorf("there is no topic %q", name)
	}
	var reply any
	if reply, event.Payload, err = topic(t, q); err == nil {
		event.Reply, err = json.Marshal(reply)
	}
	return event, err
}

// answer works on the questions in turn, so that a short one does not wait for a long one.
func (t *Trainer) answer() {
	if len(t.inquiries) == 0 {
		return
	}
	next := t.inquiries[0]
	t.inquiries = t.inquiries[1:]
	if _, more := next(); more {
		t.inquiries = append(t.inquiries, next)
	}
}
