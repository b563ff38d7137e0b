package trainer

import (
	"bytes"
	"errors"
	"time"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/modelfile"
)

const (
	checkpointEvery = 2 * time.Second
	// A run that was interrupted may be so again, and secures its progress sooner.
	checkpointAfterResuming = 400 * time.Millisecond
	// A large model waits so many times as long as its checkpoint took to make; storing it takes about as long again.
	// The wait is bounded by its size, as the first is slow while the browser compiles the code.
	checkpointShare = 120
	mostWaitPerByte = time.Microsecond
)

// checkpoints are those of the run in hand.
type checkpoints struct {
	ticket  store.Ticket
	news    store.Checkpoints
	file    []byte // the latest, or nil
	next    time.Time
	storing chan store.Checkpoints // nil unless one is on its way to the shelf
}

// recall starts on a run's checkpoints, with the stored one if the ticket asks for it.
func (t *Trainer) recall(ticket store.Ticket) {
	t.kept = checkpoints{ticket: ticket}
	if ticket.Resume && t.machine.Shelf != nil {
		t.kept.file, _ = store.Bytes(t.machine.Shelf, ticket.Checkpoint) // without it, the recipe repeats the run
	}
}

// checkpointDue spares a fresh run that is about to end: to repeat that costs no more than the wait between checkpoints.
func (t *Trainer) checkpointDue(now time.Time) bool {
	nearlyDone := !t.kept.ticket.Resume && t.unsent.Seconds+t.unsent.SecondsLeft < 2*checkpointEvery.Seconds()
	return now.After(t.kept.next) && t.kept.storing == nil && !nearlyDone
}

// checkpoint makes one, and stores it while training goes on. It returns only the errors that end or restart the run.
func (t *Trainer) checkpoint() error {
	k, began := &t.kept, time.Now()
	checkpoint, err := t.run.Checkpoint()
	if errors.Is(err, ErrLineClosed) {
		return err
	}
	t.hearShelf(true) // which may still be reading the file
	file := bytes.NewBuffer(k.file[:0])
	if k.file = nil; err == nil {
		err = modelfile.WriteCheckpoint(file, checkpoint)
	}
	k.next = time.Now().Add(max(checkpointEvery, min(checkpointShare*time.Since(began), time.Duration(file.Len())*mostWaitPerByte)))
	if err == nil { // weights that have diverged give none, and the run is about to say so
		k.file = file.Bytes()
		t.shelve()
	}
	return nil
}

func (t *Trainer) shelve() {
	k := &t.kept
	if t.machine.Shelf == nil || k.ticket.Job == "" {
		return
	}
	news, ticket, file, samples, storing := k.news, k.ticket, k.file, t.run.Samples(), make(chan store.Checkpoints, 1)
	k.storing, news.Problem = storing, ""
	go func() {
		switch err := store.Apply(t.machine.Shelf, ticket.Job, store.Put(ticket.Checkpoint, []byte("{}"), file)); {
		case err == nil:
			news.Latest = samples
		case !errors.Is(err, store.ErrGone):
			news.Problem = err.Error()
		}
		storing <- news
	}()
}

// hearShelf learns what became of the checkpoint that was on its way.
func (t *Trainer) hearShelf(wait bool) {
	if k := &t.kept; k.storing != nil && (wait || len(k.storing) > 0) {
		k.news, k.storing = <-k.storing, nil
	}
}
