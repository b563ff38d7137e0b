package trainer

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

// Helper sends a request to a second worker, which runs this same program, and
// returns a new line to it. That worker takes half of each step of a run, or whole runs of a sweep.
type Helper func(message.Request) message.Line

const (
	mostLentBytes = 64 << 20 // larger data is not worth holding twice
	lendingWait   = 400 * time.Millisecond
)

// lend gives the helper a copy of the data, in the background. Until that is
// done, and if it fails, runs go on alone and end on the same weights.
func (t *Trainer) lend() {
	t.lent = nil
	if t.Helper == nil || len(t.data.Train.Pixels) > mostLentBytes {
		return
	}
	request, lent, data := message.Request{Command: message.Borrow}, make(chan bool, 1), t.data
	outline, train, test := data, *data.Train, *data.Test
	outline.Train, outline.Test, request.Data = &train, &test, &outline
	for _, set := range setsOf(outline) {
		request.Samples = append(request.Samples, set.Len())
		set.Pixels, set.Labels = nil, nil
	}
	t.lent = lent
	line := t.Helper(request)
	go func() {
		defer line.Close()
		lent <- inPieces(data, func(piece []byte) error { return line.Exchange([][]byte{piece}, nil) }) == nil
	}()
}

func (t *Trainer) borrow(request message.Request) {
	defer request.Line.Close()
	t.data = recipe.Data{}
	runtime.GC() // so that the new data takes the place of the old
	data := *request.Data
	for i, set := range setsOf(data) {
		set.Labels, set.Pixels = make([]byte, request.Samples[i]), make([]byte, request.Samples[i]*set.Height*set.Width)
	}
	if inPieces(data, func(piece []byte) error { return request.Line.Exchange(nil, [][]byte{piece}) }) == nil {
		t.data = data
	}
}

func setsOf(data recipe.Data) []*dataset.Set { return []*dataset.Set{data.Train, data.Test} }

// inPieces visits the data a little at a time, so that passing it on takes no third copy.
func inPieces(data recipe.Data, visit func([]byte) error) error {
	const pieceBytes = 2 << 20
	for _, set := range setsOf(data) {
		for _, whole := range [][]byte{set.Labels, set.Pixels} {
			for piece := range slices.Chunk(whole, pieceBytes) {
				if err := visit(piece); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// enlist has the helper join a run that is about to start, if it can and if that pays.
func (t *Trainer) enlist(r recipe.Recipe) {
	wait := lendingWait
	if t.kept.file != nil { // a run with a checkpoint is a long one, and its helper has only just been started
		wait *= 5
	}
	if t.run.GainsFromPartner() && t.helperReady(wait) {
		t.line = t.Helper(message.Request{Command: message.Follow, Recipe: &r, Payload: t.kept.file})
		t.run.SetPartner(t.line, true)
	}
}

// helperReady reports whether the helper has the data, or gets it within the wait.
func (t *Trainer) helperReady(wait time.Duration) bool {
	if t.lent == nil || wait == 0 && len(t.lent) == 0 {
		return false
	}
	select {
	case ok := <-t.lent:
		t.lent <- ok
		return ok
	case <-time.After(max(wait, slice)):
		return false
	}
}

// carryOnAlone goes back to the latest checkpoint after the helper is lost, as the step in hand is half done.
func (t *Trainer) carryOnAlone() {
	r := t.run.Model().Recipe
	t.endRun()
	t.lent = nil
	t.begin(r, false)
}

// follow is the helper's side of a run. It lasts until the run ends or the leader closes the line.
func (t *Trainer) follow(request message.Request) {
	defer request.Line.Close() // which tells the leader, if it is this side that failed
	if run, _, err := takeUp(*request.Recipe, t.data, request.Payload); err == nil {
		run.SetPartner(request.Line, false)
		_, _ = run.Advance(math.MaxInt64) // the leader meets the same error, and reports it
	}
}

// endRun forgets the run, and lets the helper go.
func (t *Trainer) endRun() {
	if t.line != nil {
		t.line.Close()
	}
	t.run, t.line = nil, nil
}

// ErrLineClosed is what a line returns once either end has closed it.
var ErrLineClosed = errors.New("the second training worker stopped, perhaps for lack of memory")
