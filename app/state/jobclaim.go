package state

import (
	"fmt"
	"slices"
	"time"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/recipe"
)

// otherJobs lists the stored jobs of other tabs, living or not.
func (k *keeper) otherJobs() []store.Item {
	return slices.DeleteFunc(k.all(store.Job), func(item store.Item) bool { return item.Key == k.jobKey() })
}

// claimOrphan takes over a job whose tab has ended, if this one is free. A job is stored under its tab's id,
// and a claim moves it in one transaction, so of several tabs only one can succeed.
func (p *Page) claimOrphan() {
	k := &p.keeper
	others := k.otherJobs()
	if len(others) == 0 || p.job != nil || p.batch.Active() {
		p.stopWaiting()
		return
	}
	k.awaitingWork = true
	k.later(func() func() {
		for _, known := range slices.Backward(others) {
			_, tab := store.Split(known.Key)
			gone, orderly := k.Gone(tab)
			if !gone {
				continue
			}
			item, err := store.Get(k.Shelf, known.Key)
			item, readable := item.Upgraded()
			saved := textOf[savedJob](item)
			if err != nil || !readable || len(saved.Runs) == 0 {
				continue
			}
			if !orderly && !saved.Paused { // the job may have taken its whole tab down
				saved.Strikes++
			}
			writes := append(store.Delete(known.Key), put(k.jobKey(), saved, nil))
			if store.Apply(k.Shelf, known.Key, writes...) == nil {
				return func() {
					k.wrote(writes)
					p.adopt(saved)
					p.stopWaiting()
				}
			}
		}
		return p.stopWaiting
	})
}

// adopt makes a stored job this tab's. Its finished runs are those that are in the table.
func (p *Page) adopt(saved savedJob) {
	j := &job{savedJob: saved, waiting: true, resumed: true}
	ended := 0
	for _, run := range saved.Runs {
		record := p.History.find(run.Key)
		if record != nil {
			ended++
		} else if record = run.record(); slices.ContainsFunc(p.History.records, func(r *Record) bool { return r.ID == record.ID }) {
			p.runs++
			record.ID = p.runs
		}
		if record.pending() && !p.keeper.has(store.Checkpoint.Key(run.Key)) { // this build trains all of it
			record.Build = p.Build
		}
		record.cost = runCost(record.Recipe, saved.Data.Shape)
		j.records = append(j.records, record)
	}
	if p.job = j; !j.active() {
		return
	}
	if saved.Kind == "run" {
		p.Run = j.records[0].Run
		if len(p.given) == 0 && p.Recipe == recipe.Default() && p.LinkProblem == "" && !p.received.Shared { // the address names no recipe
			p.Recipe, p.given = p.Run.asked, slices.Clone(p.Run.given)
		}
		if p.Run.Phase, p.Run.pauseAsked = Training, saved.Paused; saved.Paused {
			p.Run.Phase = Paused
		}
	} else {
		j.batch = &Batch{Records: j.records, Ended: ended, view: CompareView, sideBySide: saved.SideBySide, sent: true, began: time.Now()}
		if p.batch = j.batch; saved.Sweep != nil {
			j.batch.view, p.Lab.Batch, p.Lab.Sweep = ExperimentsView, j.batch, *saved.Sweep
		} else {
			p.Comparison.Batch = j.batch
		}
		j.batch.before = j.batch.done()
	}
	p.startAsked = false
	switch {
	case saved.Strikes >= mostStrikes:
		p.failJob(tooManyCrashes("the tab or its training program crashed, perhaps for lack of memory"))
	case !p.keeper.whole(saved.Data):
		p.failJob("it could not resume, as its data was not stored")
	default:
		p.keeper.notices.resumed = &resumption{kind: saved.Kind, paused: saved.Paused}
		if first := j.records[0]; j.batch == nil && first.asked != p.Recipe { // the page shows a link's recipe
			p.keeper.notices.resumed.which = " (" + chart.Describe(first.Recipe) + ")"
		}
		p.LoadData()
	}
}

func tooManyCrashes(cause string) string {
	return fmt.Sprintf("%s. That happened %d times with no progress between, so it was given up", cause, mostStrikes)
}

// noticeJob takes note of another tab's job. If it is this one's, that tab took this for dead, and this one stands down.
func (p *Page) noticeJob(other savedJob) {
	for _, run := range other.Runs {
		p.runs = max(p.runs, run.Number)
	}
	if j := p.job; j == nil || j.ID != other.ID {
		return
	}
	if p.job.batch == nil {
		p.Pad.setModel(Yours, p.fallbackModel())
		p.Run = nil
	}
	p.batch.end("another tab has taken over")
	p.job, p.keeper.notices.resumed = nil, nil
	p.keeper.notices.lost = "This tab did not answer for a while, so another has taken over its training."
	p.keeper.remove(p.keeper.jobKey())
	p.trainer.Stop()
	p.returnToChosenData()
}

// dropStrayCheckpoints deletes those of no job, which deleting the stored work during a run can leave.
func (p *Page) dropStrayCheckpoints() {
	k := &p.keeper
	if len(k.all(store.Job)) > 0 || k.notices.newer {
		return
	}
	for _, item := range k.all(store.Checkpoint) {
		k.remove(item.Key)
	}
}
