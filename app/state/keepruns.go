package state

import (
	"cmp"
	"slices"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/recipe"
)

// savedRun is a Record as it is stored.
type savedRun struct {
	Key           string
	Number        int
	Name          string
	Recipe        recipe.Recipe
	Asked         *recipe.Recipe `json:",omitempty"` // if it differs
	Given         []string
	Data          source.Identity
	Build         string `json:",omitempty"`
	Phase         Phase
	Progress      recipe.Progress `json:",omitzero"`
	Problem       string          `json:",omitempty"`
	ModelBytes    int             `json:",omitempty"`
	SharedMachine bool            `json:",omitempty"`
}

func (r *Record) saved() savedRun {
	saved := savedRun{
		Key: r.key, Number: r.ID, Name: r.Name, Recipe: r.Recipe, Given: r.given, Data: r.Data, Phase: r.Phase,
		Build: r.Build, Progress: r.Progress, Problem: r.Problem, ModelBytes: r.ModelBytes, SharedMachine: r.sharedMachine,
	}
	if r.asked != r.Recipe {
		saved.Asked = &r.asked
	}
	return saved
}

func (s savedRun) record() *Record {
	return &Record{Name: s.Name, ModelBytes: s.ModelBytes, sharedMachine: s.SharedMachine, savedName: s.Name, Run: &Run{
		ID: s.Number, Recipe: s.Recipe, Data: s.Data, Build: s.Build, Phase: s.Phase, Progress: s.Progress, Problem: s.Problem,
		key: s.Key, asked: *cmp.Or(s.Asked, &s.Recipe), given: s.Given,
	}}
}

// keepRuns stores the runs that have ended or were renamed. Weights leave the page's memory once they are stored.
func (p *Page) keepRuns() {
	k, h := &p.keeper, &p.History
	if k.runsVersion == h.Version {
		return
	}
	k.runsVersion = h.Version
	for _, record := range h.records {
		key := store.Run.Key(record.key)
		switch {
		case record.unsaved:
			p.keepRun(record)
		case record.savedName != record.Name:
			k.write("the names of runs", key, []store.Write{put(key, record.saved(), nil)}, nil)
		}
		record.unsaved, record.savedName = false, record.Name
	}
}

func (p *Page) keepRun(record *Record) {
	k := &p.keeper
	row := []store.Write{put(store.Run.Key(record.key), record.saved(), nil)}
	if record.file == nil {
		k.write("runs", "", row, nil)
		return
	}
	k.write("weights", "", append(row, put(store.Weights.Key(record.key), savedWeights{}, record.file)), func(err error) {
		if err != nil {
			k.write("runs", "", row, nil) // which is small, and may still fit
			return
		}
		record.file = nil
		p.markWeights()
		p.boundWeights()
	})
}

// markWeights tells each run whether its weights are stored.
func (p *Page) markWeights() {
	for _, record := range p.History.records {
		if stored := p.keeper.has(store.Weights.Key(record.key)); stored != record.stored {
			record.stored = stored
			p.History.Version++
		}
	}
}

// absorbRuns adds stored runs to the table. Two tabs may have given out the same number; the later run then gets a new one.
func (p *Page) absorbRuns(runs []*Record) {
	if len(runs) == 0 {
		return
	}
	h, known, taken := &p.History, map[string]*Record{}, map[int]bool{}
	for _, record := range h.records {
		known[record.key], taken[record.ID] = record, true
	}
	if p.job != nil {
		for _, record := range p.job.records {
			known[record.key], taken[record.ID] = record, true
		}
	}
	for _, run := range runs {
		p.runs = max(p.runs, run.ID)
	}
	for _, run := range runs {
		if record := known[run.key]; record != nil {
			record.Name, record.savedName = run.Name, run.Name
			continue
		}
		if taken[run.ID] {
			p.runs++
			run.ID = p.runs
		}
		h.records, taken[run.ID] = append(h.records, run), true
	}
	h.Version++
}

func (h *History) find(key string) *Record {
	if i := slices.IndexFunc(h.records, func(r *Record) bool { return r.key == key }); i >= 0 {
		return h.records[i]
	}
	return nil
}

func (h *History) forget(gone map[string]bool) {
	deleted := func(r *Record) bool { return gone[store.Run.Key(r.key)] }
	h.records, h.Overlaid = slices.DeleteFunc(h.records, deleted), slices.DeleteFunc(h.Overlaid, deleted)
	h.Turn(0)
}
