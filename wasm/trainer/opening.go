package trainer

import (
	"errors"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/message"
)

var errCancelled = errors.New("it was cancelled")

// An opening is a change of data under way. It has a goroutine of its own, as it waits for files
// and the network, and it changes nothing in the trainer: its result is taken up whole, or not at all.
type opening struct {
	turn      int
	news      chan news // unbuffered, so that sending lets the trainer read its requests
	cancelled chan struct{}

	drops    map[int]any
	machine  Machine
	mnist    *download // nil if the change has no use for it
	earlier  []*opened
	used     []*opened
	nextRest time.Time
}

// news is how far an opening has come, or how it ended.
type news struct {
	fraction float64
	holding  *holding
	err      error
}

func (t *Trainer) open(request message.Request) {
	t.dropOpening()
	t.site = *request.Source
	change := *request.Change
	o := &opening{
		turn: request.Turn, news: make(chan news), cancelled: make(chan struct{}),
		drops: request.Drops, machine: t.machine, earlier: t.held.opened,
	}
	keepsMNIST := change.Place != source.Train && change.From.Train.MNIST && !change.Offline
	if change.Source.MNIST || keepsMNIST || change.From.Test.MNIST {
		t.fetchMNIST(request.Fresh)
	}
	o.mnist, t.opening = t.mnist, o
	go func() {
		holding, err := o.gather(change)
		o.tell(news{holding: holding, err: err})
	}()
}

func (o *opening) tell(n news) {
	select {
	case o.news <- n:
	case <-o.cancelled:
	}
}

// progress reports a fraction now and then.
func (o *opening) progress(fraction float64) {
	if time.Now().After(o.nextRest) {
		o.tell(news{fraction: fraction})
		o.nextRest = time.Now().Add(slice)
	}
}

func (o *opening) err() error {
	select {
	case <-o.cancelled:
		return errCancelled
	default:
		return nil
	}
}

// hearOpening passes on one piece of news. With nothing else to do, it waits a moment for it.
func (t *Trainer) hearOpening() {
	o, patience := t.opening, slice
	if t.training() {
		patience = time.Millisecond
	}
	select {
	case <-time.After(patience):
	case n := <-o.news:
		switch {
		case n.err != nil:
			t.refuse(n.err)
		case n.holding != nil:
			t.opening, t.held = nil, n.holding
			t.send(message.Event{Kind: message.Loaded, Turn: o.turn, Loaded: &n.holding.loaded})
			if t.run == nil && t.batch == nil {
				t.takeUpData()
			}
		case time.Now().After(t.nextNews):
			t.nextNews = time.Now().Add(reportEvery)
			t.send(message.Event{Kind: message.Loading, Turn: o.turn, Fraction: n.fraction})
		}
	}
}

// refuse ends the opening, if there is one, and says why.
func (t *Trainer) refuse(cause error) {
	if t.opening == nil {
		return
	}
	event := message.Event{Kind: message.LoadFailed, Turn: t.opening.turn, Error: cause.Error()}
	if file, ok := errors.AsType[*dataset.FileError](cause); ok && file.Setting != "" {
		event.Refusal = &source.Refusal{Setting: file.Setting, Choices: file.Choices}
	}
	t.dropOpening()
	t.send(event)
}

func (t *Trainer) dropOpening() {
	if t.opening != nil {
		close(t.opening.cancelled)
		t.opening = nil
	}
}

// takeUpData has later runs use the latest data. A run or batch keeps the data that it began with.
func (t *Trainer) takeUpData() {
	if t.takenUp != t.held && t.held.data.Train != nil {
		t.takenUp, t.data = t.held, t.held.data
		t.lend()
	}
}

// files returns a drop's files, which fail to read once the opening is cancelled.
func (o *opening) files(drop int) []dataset.File {
	var files []dataset.File
	for _, file := range o.machine.Files(o.drops[drop]) {
		open := file.Open
		file.Open = func() (dataset.Content, error) {
			content, err := open()
			return cancellable{content, o}, err
		}
		files = append(files, file)
	}
	return files
}

type cancellable struct {
	dataset.Content
	opening *opening
}

func (c cancellable) ReadAt(p []byte, offset int64) (int, error) {
	if err := c.opening.err(); err != nil {
		return 0, err
	}
	return c.Content.ReadAt(p, offset)
}
