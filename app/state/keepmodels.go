package state

import (
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// The bounds on stored weights. Past them the oldest go, but never the pad's.
const (
	mostRunWeightBytes = 500e6
	mostOtherModels    = 20
)

// savedWeights describes a stored model file.
type savedWeights struct {
	Name string `json:",omitempty"` // empty for a run's
}

// savedTaught describes a taught model's file.
type savedTaught struct {
	Outcome string
	Digits  uint32 // a checksum of the handwriting that it learnt
}

// savedPad says which model reads the pad. Of several tabs, the last to change it decides what the next visit gets.
type savedPad struct {
	Yours  string // the id of its weights
	Chosen Reader
}

// keptPad is the pad as it was when it was last stored.
type keptPad struct {
	savedPad
	yours  *recipe.Model
	taught [readerCount]*recipe.Model
}

var padKey = store.Pad.Key("")

// taughtKey ties a lesson to its pupil, as a new release may bring another starter.
func (p *Page) taughtKey(r Reader) string {
	if r == Starter {
		return store.Taught.Key(p.Pad.models[Starter].Fingerprint())
	}
	return store.Taught.Key(p.keeper.pad.Yours)
}

func (h *Handwriting) checksum() uint32 { return crc32.ChecksumIEEE([]byte(h.StrokeFile())) }

// keepPad stores the models that read the pad, once no run is changing them.
func (p *Page) keepPad() {
	k, pad := &p.keeper, &p.Pad
	if p.Run.Active() {
		return
	}
	before := k.pad.savedPad
	if yours := pad.models[Yours]; yours != k.pad.yours {
		k.pad.yours, k.pad.taught[Yours] = yours, nil
		k.pad.Yours = p.keepYours()
	}
	for r, taught := range pad.taught {
		if taught.model == k.pad.taught[r] {
			continue
		}
		k.pad.taught[r] = taught.model
		if taught.model == nil {
			k.remove(p.taughtKey(Reader(r)))
		} else if file, err := fileOf(taught.model); err == nil {
			saved := savedTaught{Outcome: taught.outcome}
			if taught.edition == p.Handwriting.edition {
				saved.Digits = p.Handwriting.checksum()
			}
			k.write("what a model learnt of your handwriting", "", []store.Write{put(p.taughtKey(Reader(r)), saved, file)}, nil)
		}
	}
	if k.pad.Chosen = pad.chosen; k.pad.savedPad != before {
		k.write("", "", []store.Write{put(padKey, k.pad.savedPad, nil)}, nil)
	}
}

// keepYours returns the id of the visitor's model, and stores it unless the table of runs does.
func (p *Page) keepYours() string {
	model, name := p.Pad.models[Yours], "Loaded: "
	switch {
	case model == nil:
		return ""
	case p.Run == nil:
	case p.Run.Phase == Done:
		return p.Run.key
	default:
		name = "Stopped: "
	}
	file, err := fileOf(model)
	if err != nil {
		return ""
	}
	id, saved := p.keeper.newID(), savedWeights{name + chart.Describe(model.Recipe) + ", trained on " + model.TrainedOn}
	p.keeper.write("your model", "", []store.Write{put(store.Weights.Key(id), saved, file)}, func(error) { p.boundWeights() })
	return id
}

func (p *Page) boundWeights() {
	k := &p.keeper
	var runBytes, models, ofRuns int
	var excess []string
	for _, item := range slices.Backward(k.all(store.Weights)) {
		_, id := store.Split(item.Key)
		ofRun := k.has(store.Run.Key(id))
		if ofRun {
			runBytes += item.Bytes
		} else {
			models++
		}
		if id != k.pad.Yours && (ofRun && runBytes > mostRunWeightBytes || !ofRun && models > mostOtherModels) {
			if excess = append(excess, item.Key, store.Taught.Key(id)); ofRun {
				ofRuns++
			}
		}
	}
	k.write("", "", store.Delete(excess...), func(error) {
		p.markWeights()
		if k.notices.bound = "Only the latest " + Count(mostOtherModels) + " loaded or stopped models are stored, so the oldest was deleted."; ofRuns > 0 {
			k.notices.bound = "Stored weights have reached " + Size(mostRunWeightBytes) + ", so those of the oldest runs were deleted. Retrain gives the very same ones again."
		}
	})
}

// fetchModel reads a stored model file.
func (k *keeper) fetchModel(key string, then func(*recipe.Model, error)) {
	k.later(func() func() {
		var model *recipe.Model
		file, err := store.Bytes(k.Shelf, key)
		if err == nil {
			model, err = modelfile.Read(bytes.NewReader(file))
		}
		return func() { then(model, err) }
	})
}

// useStored makes stored weights the visitor's model, unless something else has become that by the time they are read.
func (p *Page) useStored(id string, then func()) {
	k, before := &p.keeper, p.Pad.models[Yours]
	k.fetchModel(store.Weights.Key(id), func(model *recipe.Model, err error) {
		switch {
		case err != nil:
			k.notices.lost = "A stored model could not be read: " + err.Error() + "."
		case p.Pad.models[Yours] == before && !p.Run.Active():
			p.Pad.setModel(Yours, model)
			k.pad.yours, k.pad.taught[Yours], k.pad.Yours = model, nil, id
			p.restoreTaught(Yours)
			then()
		}
	})
}

// takeStored is useStored at the visitor's wish.
func (p *Page) takeStored(id string, run *Run) {
	p.useStored(id, func() {
		p.Run = run
		p.Pad.Choose(Yours)
		p.keeper.pad.Chosen = Yours
		p.keeper.write("", "", []store.Write{put(padKey, p.keeper.pad.savedPad, nil)}, nil)
	})
}

func (p *Page) restoreTaught(r Reader) {
	k, key, pupil := &p.keeper, p.taughtKey(r), p.Pad.models[r]
	if !k.has(key) {
		return
	}
	k.fetchModel(key, func(model *recipe.Model, err error) {
		if err != nil || p.Pad.models[r] != pupil || p.Pad.Taught(r) {
			return
		}
		saved := textOf[savedTaught](k.items[key])
		lesson := taught{model, -1, saved.Outcome}
		if saved.Digits == p.Handwriting.checksum() {
			lesson.edition = p.Handwriting.edition
		}
		p.Pad.setTaught(r, lesson)
		k.pad.taught[r] = model
	})
}

// restorePad also shows the run that made the visitor's model, if it is the one that the address describes.
func (p *Page) restorePad() {
	k := &p.keeper
	if len(k.all(store.Taught)) > 0 {
		p.restoreTaught(Starter)
	}
	saved := textOf[savedPad](k.items[padKey])
	if !k.has(store.Weights.Key(saved.Yours)) || p.Pad.models[Yours] != nil {
		return
	}
	p.useStored(saved.Yours, func() {
		if saved.Chosen == Yours {
			p.Pad.Choose(Yours)
			k.pad.Chosen = Yours
		}
		if record := p.History.find(saved.Yours); record != nil && record.asked == p.Recipe && (p.Data.Checksum == "" || p.OnThisData(record.Run)) {
			shown := *record.Run
			shown.earlier, p.Run = true, &shown
		}
	})
}
