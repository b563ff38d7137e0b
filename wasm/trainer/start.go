package trainer

import (
	"bytes"
	"time"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

func jobOf(request message.Request) message.Job {
	return message.Job{Run: request.Run, Recipe: *request.Recipe, Ticket: request.Ticket}
}

func (t *Trainer) start(job message.Job, withHelper bool) {
	t.endRun()
	t.runID, t.paused = job.Run, job.Ticket.Paused
	t.nextReport, t.nextSnapshot = time.Time{}, time.Time{}
	if t.data.Train == nil {
		t.fail(errNoData)
		return
	}
	t.recall(job.Ticket)
	t.begin(job.Recipe, withHelper)
}

// begin takes up a recipe at its latest checkpoint, if it has one.
func (t *Trainer) begin(r recipe.Recipe, withHelper bool) {
	run, resumed, err := takeUp(r, t.data, t.kept.file)
	if err != nil {
		t.fail(err)
		return
	}
	t.run, t.unsent = run, recipe.Progress{}
	if resumed {
		t.kept.news.From, t.kept.news.Latest = run.Samples(), run.Samples()
		t.rateSet = run.Model() != nil && run.Model().Recipe != r
	}
	if withHelper {
		t.enlist(r)
	}
	if t.kept.next = time.Now().Add(checkpointEvery); t.kept.ticket.Resume {
		t.kept.next = time.Now().Add(checkpointAfterResuming)
	}
	if t.paused {
		t.train(0) // for its curves
	}
}

// takeUp begins a run from a checkpoint file or, if that is of no use, from the start.
func takeUp(r recipe.Recipe, data recipe.Data, file []byte) (run *recipe.Run, resumed bool, err error) {
	if checkpoint, err := modelfile.ReadCheckpoint(bytes.NewReader(file)); err == nil {
		if len(r.Changes()) >= len(checkpoint.Recipe.Changes()) { // the rate may have been changed since
			checkpoint.Recipe.RateChanges = r.RateChanges
		}
		if run, err := recipe.Resume(checkpoint, data); err == nil {
			return run, true, nil
		}
	}
	run, err = recipe.Start(r, data)
	return run, false, err
}
