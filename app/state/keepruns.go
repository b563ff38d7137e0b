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

// endedRun is a run on its way to storage. Its file outlasts the few that the table holds on to.
type endedRun struct {
	*Record
	weights []byte // nil if it failed
}

// keepRuns stores the runs that have ended or were renamed. Short runs of a batch may end
// faster than storage answers, so those that end during one write share the next.
func (p *Page) keepRuns() {
	k, h := &p.keeper, &p.History
	if k.runsVersion != h.Version {
		k.runsVersion = h.Version
		for _, record := range h.records {
			switch {
			case record.unsaved:
				k.ended = append(k.ended, endedRun{record, record.file})
			case record.savedName != record.Name:
				key := store.Run.Key(record.key)
				k.write("the names of runs", key, []store.Write{put(key, record.saved(), nil)}, nil)
			}
			record.unsaved, record.savedName = false, record.Name
		}
	}
	if len(k.ended) > 0 && (k.writingRuns == 0 || !p.batch.Active()) {
		p.writeRuns(k.ended)
		k.ended = nil
	}
}

// writeRuns stores runs with their weights, which then leave the page's memory.
func (p *Page) writeRuns(runs []endedRun) {
	k := &p.keeper
	var rows, weights []store.Write
	for _, run := range runs {
		if rows = append(rows, put(store.Run.Key(run.key), run.saved(), nil)); run.weights != nil {
			weights = append(weights, put(store.Weights.Key(run.key), savedWeights{}, run.weights))
		}
	}
	if weights == nil {
		k.write("runs", "", rows, nil)
		return
	}
	k.writingRuns++
	k.write("weights", "", slices.Concat(rows, weights), func(err error) {
		if k.writingRuns--; err != nil {
			k.write("runs", "", rows, nil) // which are small, and may still fit
			return
		}
		for _, run := range runs {
			run.file = nil
		}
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
