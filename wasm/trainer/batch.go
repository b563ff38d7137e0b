package trainer

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/inkling/inkling/wasm/message"
)

// A batch is a queue of runs. It is kept here and not in the page, so that it goes on in a hidden tab.
type batch struct {
	waiting    []message.Job
	sideBySide bool    // the helper takes whole runs, and not half of each step
	errand     *errand // the run that the helper has, or nil
}

// An errand is a run that the helper trains by itself.
type errand struct {
	job       message.Job
	events    chan message.Event // the last is the first that is not of kind Training
	cancelled chan struct{}
}

// deal passes on the helper's news, and gives a waiting run to whoever is free.
func (t *Trainer) deal() {
	b := t.batch
	if b.errand != nil {
		t.hear(t.run == nil && len(b.waiting) == 0)
	}
	take := func() (job message.Job) {
		job, b.waiting = b.waiting[0], b.waiting[1:]
		return job
	}
	if t.run == nil && len(b.waiting) > 0 {
		t.start(take(), !b.sideBySide)
	}
	if b.sideBySide && b.errand == nil && len(b.waiting) > 0 && t.helperReady(0) {
		b.errand = t.delegate(take())
	}
	if t.run == nil && b.errand == nil && len(b.waiting) == 0 {
		t.batch = nil
	}
}

// hear passes on one event of the errand. With nothing else to do, it waits a moment for it.
func (t *Trainer) hear(idle bool) {
	b := t.batch
	var patience <-chan time.Time
	if idle {
		patience = time.After(slice)
	} else if len(b.errand.events) == 0 {
		return
	}
	select {
	case <-patience:
	case event := <-b.errand.events:
		if event.Kind == message.Crashed { // the run resumes here, and later ones go on alone
			b.errand.job.Ticket.Resume = true
			b.waiting, t.lent = slices.Insert(b.waiting, 0, b.errand.job), nil
		} else {
			t.send(event)
		}
		if event.Kind != message.Training {
			b.errand = nil
		}
	}
}

func (t *Trainer) delegate(job message.Job) *errand {
	e := &errand{job: job, events: make(chan message.Event, 1), cancelled: make(chan struct{})}
	line := t.Helper(message.Request{Command: message.Work, Run: job.Run, Recipe: &job.Recipe, Ticket: job.Ticket})
	go func() {
		defer line.Close() // which stops the helper, if it is still training
		for event := (message.Event{Kind: message.Training}); event.Kind == message.Training; {
			event = receive(line)
			select {
			case e.events <- event:
			case <-e.cancelled:
				return
			}
		}
	}()
	return e
}

// receive reads an event that work has sent: a line of JSON, and then the payload.
func receive(line message.Line) (event message.Event) {
	packet, err := line.Swap(nil)
	header, payload, _ := bytes.Cut(packet, []byte{'\n'})
	if err != nil || json.Unmarshal(header, &event) != nil {
		return message.Event{Kind: message.Crashed}
	}
	if len(payload) > 0 {
		event.Payload = payload
	}
	return event
}

// work is the helper's side of an errand. It lasts until the run ends or the leader closes the line.
func (t *Trainer) work(request message.Request) {
	defer request.Line.Close()
	var err error
	worker := New(t.machine, func(event message.Event) {
		var header []byte
		if header, err = json.Marshal(event); err == nil {
			_, err = request.Line.Swap(slices.Concat(header, []byte{'\n'}, event.Payload))
		}
	})
	worker.data = t.data
	worker.start(jobOf(request), false)
	for worker.Busy() && err == nil {
		worker.Step()
	}
}

// endBatch drops the runs that have not ended.
func (t *Trainer) endBatch() {
	if t.batch == nil {
		return
	}
	if t.batch.errand != nil {
		close(t.batch.errand.cancelled)
	}
	t.endRun()
	t.batch = nil
}
