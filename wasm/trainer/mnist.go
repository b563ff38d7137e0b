package trainer

import (
	"sync/atomic"
	"time"

	"github.com/inkling/inkling/nn/dataset"
)

// A download is the built-in data, on its way or here. It goes on while the visitor's own files are read.
type download struct {
	done     chan struct{}
	fraction atomic.Value // float64
	contents dataset.Contents
	err      error
}

// fetchMNIST starts the download, unless there is one that has not failed.
func (t *Trainer) fetchMNIST(fresh bool) *download {
	if d := t.mnist; d != nil && (!d.ended() || d.err == nil) {
		return d
	}
	d, site := &download{done: make(chan struct{})}, t.site
	d.contents.Format = "built in"
	d.fraction.Store(0.0)
	go func() {
		defer close(d.done)
		d.contents.Set, d.contents.Test, d.err = t.machine.MNIST(site, fresh, func(fraction float64) { d.fraction.Store(fraction) })
	}()
	t.mnist = d
	return d
}

func (d *download) ended() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

// wait reports the download's progress until it ends, or until progress returns an error.
func (d *download) wait(progress func(fraction float64) error) (*dataset.Contents, error) {
	for {
		select {
		case <-d.done:
			return &d.contents, d.err
		case <-time.After(slice):
			fraction, _ := d.fraction.Load().(float64)
			if err := progress(fraction); err != nil {
				return nil, err
			}
		}
	}
}
