package state

import (
	"slices"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// mostStrikes is how many crashes in a row end a job that gets no further.
const mostStrikes = 5

// savedJob is all that it takes to carry on a run or a batch, but for the checkpoints.
type savedJob struct {
	ID         string
	Kind       string // "run", "sweep" or "comparison"
	Data       savedData
	Runs       []savedRun   // without their progress
	Sweep      *sweep.Sweep `json:",omitempty"`
	SideBySide bool         `json:",omitempty"`
	Paused     bool         `json:",omitempty"`
	Strikes    int          `json:",omitempty"`
}

// A job is the run or the batch that this tab is working on.
type job struct {
	savedJob
	records []*Record
	batch   *Batch // nil for a single run

	waiting     bool    // it was interrupted, and the worker does not have it yet
	resumed     bool    // it has been interrupted at some time
	stopAsked   bool    // the worker has been told to stop the run
	swapped     bool    // the worker has been asked for its data in place of the visitor's
	lostWaiting int     // workers that crashed before they had it
	reached     int     // the most samples that were behind it at a crash
	stored      jobMark // as it was last written
}

// jobMark is the part of a job that changes.
type jobMark struct {
	written, paused bool
	strikes         int
	recipe          recipe.Recipe
}

func (k *keeper) jobKey() string { return store.Job.Key(k.Tab) }

func (j *savedJob) checkpointKeys() (keys []string) {
	for _, run := range j.Runs {
		keys = append(keys, store.Checkpoint.Key(run.Key))
	}
	return keys
}

func (j *job) active() bool {
	return j != nil && slices.ContainsFunc(j.records, (*Record).pending)
}

// beginJob hands the worker a run, or a batch.
func (p *Page) beginJob(batch *Batch, records ...*Record) {
	p.keepJob() // which ends the one before
	p.job = &job{savedJob: savedJob{ID: p.keeper.newID(), Kind: "run", Data: savedFrom(p.Data.Loaded)}, records: records, batch: batch}
	if batch != nil {
		if p.job.Kind, p.job.SideBySide = "comparison", batch.sideBySide; batch.view == ExperimentsView {
			p.job.Kind, p.job.Sweep = "sweep", new(p.Lab.Sweep)
		}
	}
	p.keeper.notices.resumed = nil
	p.sendJob()
}

func (p *Page) sendJob() {
	j := p.job
	var runs []*Run
	for _, record := range j.records {
		if !record.pending() {
			continue
		}
		record.Ticket = store.Ticket{Resume: j.resumed, Paused: record.pauseAsked}
		if p.keeper.Shelf != nil {
			record.Ticket.Job, record.Ticket.Checkpoint = p.keeper.jobKey(), store.Checkpoint.Key(record.key)
		}
		runs = append(runs, record.Run)
	}
	if j.waiting = false; j.batch != nil {
		j.batch.sent = true
		p.trainer.Queue(runs, j.SideBySide)
		return
	}
	p.fallback = p.fallbackModel()
	p.trainer.Start(runs[0])
	p.SyncWatch()
}

// fallbackModel is the visitor's model from before the run in hand.
func (p *Page) fallbackModel() *recipe.Model {
	if p.Run.shown {
		return p.fallback
	}
	return p.Pad.models[Yours]
}

// keepJob stores the job in hand when it changes, and forgets it when it ends.
func (p *Page) keepJob() {
	k, j := &p.keeper, p.job
	if j == nil {
		return
	}
	if !j.active() {
		if p.job = nil; j.waiting {
			k.notices.resumed = nil
		}
		k.keepSweep(j)
		k.remove(append(j.checkpointKeys(), k.jobKey())...)
		p.returnToChosenData()
		return
	}
	first := j.records[0]
	mark := jobMark{true, first.pauseAsked, j.Strikes, first.Recipe}
	if mark == j.stored || k.Shelf == nil {
		return
	}
	j.stored, j.Paused, j.Runs = mark, mark.paused, nil
	for _, record := range j.records {
		saved := record.saved()
		saved.Phase, saved.Progress = Waiting, recipe.Progress{}
		j.Runs = append(j.Runs, saved)
	}
	k.write("the run in hand", "", []store.Write{put(k.jobKey(), j.savedJob, nil)}, nil)
}

// hearJob notes what a report says of the job's health.
func (p *Page) hearJob(report Report) {
	j, k := p.job, &p.keeper
	if j == nil || !slices.ContainsFunc(j.records, func(r *Record) bool { return r.ID == report.Run && r.pending() }) {
		return
	}
	if report.Kept.Latest > report.Kept.From || report.Phase == Done {
		j.Strikes = 0
	}
	if report.Kept.Problem != "" && !slices.Contains(k.notices.unkept, progressWords) {
		k.notices.notKept(progressWords, report.Kept.Problem)
	}
	if resumed := k.notices.resumed; resumed != nil && !resumed.heard && report.Progress != nil {
		resumed.heard, resumed.from, resumed.total = true, report.Kept.From, report.Progress.TotalSamples
	}
}

const progressWords = "the progress of runs"

// interruptJob has the job resume once a new worker has its data. It reports whether to start that worker.
func (p *Page) interruptJob(cause string) bool {
	j := p.job
	if !j.active() {
		return false
	}
	if j.stopAsked { // the worker went down before it could say that it had stopped
		p.Receive(Report{Run: p.Run.ID, Phase: Stopped})
		return true
	}
	if j.waiting { // the job is not to blame, and in the end waits for Retry
		j.lostWaiting++
		return j.lostWaiting < mostStrikes
	}
	samples := 0
	for _, record := range j.records {
		samples += record.Progress.Samples
	}
	if samples > j.reached {
		if j.reached > 0 {
			j.Strikes = 0
		}
		j.reached = samples
	}
	if j.Strikes++; j.Strikes >= mostStrikes {
		p.failJob(tooManyCrashes(cause))
		return true
	}
	j.waiting, j.resumed, j.swapped, j.lostWaiting = true, true, false, 0
	p.keeper.notices.resumed = &resumption{kind: j.Kind, crashed: true, paused: j.records[0].pauseAsked}
	return true
}

// failJob ends the job with a message.
func (p *Page) failJob(cause string) {
	p.keeper.notices.resumed = nil
	if p.batch.end(cause); p.Run.Active() {
		p.Receive(Report{Run: p.Run.ID, Phase: Failed, Problem: cause})
	}
}

// resumeJob sends the worker an interrupted job. That keeps the data that it began with, whatever has been chosen since.
func (p *Page) resumeJob() {
	j := p.job
	if !j.active() || !j.waiting || p.Data.Phase != DataReady {
		return
	}
	switch same := p.Data.Checksum == j.Data.Checksum && slices.Equal(p.Data.Classes, j.Data.Classes); {
	case same:
		p.sendJob()
	case !j.swapped:
		j.swapped, p.keeper.chosen = true, p.Data.Loaded
		p.reopen(j.Data)
		return
	default:
		p.failJob("it could not resume, as its data no longer reads as it did")
	}
	p.returnToChosenData()
}

func (p *Page) returnToChosenData() {
	if chosen := p.keeper.chosen; chosen != nil {
		if p.keeper.chosen = nil; !p.Opening.Active() {
			p.reopen(savedFrom(chosen))
		}
	}
}
