package state

import (
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/sweep"
)

// savedSweep is the latest sweep that has ended. Its results are those of its runs, which are stored by themselves.
type savedSweep struct {
	Sweep sweep.Sweep
	Runs  []string // the keys of all that were planned
}

var sweepKey = store.Sweep.Key("")

// keepSweep stores a job that has ended, if it is a sweep with anything to plot.
func (k *keeper) keepSweep(j *job) {
	if j.Sweep == nil || len(outcomes(j.records)) == 0 {
		return
	}
	saved := savedSweep{Sweep: *j.Sweep}
	for _, record := range j.records {
		saved.Runs = append(saved.Runs, record.key)
	}
	k.write("the sweep’s plot", "", []store.Write{put(sweepKey, saved, nil)}, nil)
}

// restoreSweep brings back the plot of the last visit, unless it could be taken for that of a link's sweep.
func (p *Page) restoreSweep() {
	saved := textOf[savedSweep](p.keeper.items[sweepKey])
	batch := &Batch{view: ExperimentsView, sent: true, earlier: len(saved.Runs)}
	for _, key := range saved.Runs {
		if record := p.History.find(key); record != nil {
			batch.Records = append(batch.Records, record)
		}
	}
	if batch.Ended = len(batch.Records); batch.Ended > 0 && p.Lab.Batch == nil && p.received.Sweep == nil {
		p.Lab.Batch, p.Lab.Sweep = batch, saved.Sweep
	}
}
