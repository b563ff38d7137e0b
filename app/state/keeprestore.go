package state

import (
	"encoding/json"
	"errors"
	"maps"

	"github.com/inkling/inkling/app/store"
)

// found is a stored item. Those that are many or slow to decode are decoded before the page sees them.
type found struct {
	store.Item
	newer bool
	run   *Record
	digit *OwnDigit
}

func decode(item store.Item) (f found) {
	var known bool
	if f.Item, known = item.Upgraded(); !known {
		f.newer = item.Format > store.Format
		return f
	}
	switch kind, id := store.Split(item.Key); kind {
	case store.Run:
		var saved savedRun
		if json.Unmarshal([]byte(f.Text), &saved) == nil && (saved.Phase == Failed || saved.Phase == Done && saved.Progress.Result != nil) {
			f.run = saved.record()
		}
	case store.Digit:
		f.digit = decodeDigit(id, f.Text)
	default:
	}
	return f
}

// scan reads the items from one key up to another. It takes a few at a time, and the browser is free between.
func scan(shelf store.Shelf, from, before string) (all []found, err error) {
	const atOnce = 4
	for {
		items, err := shelf.List(from, atOnce)
		for _, item := range items {
			if item.Key >= before {
				return all, nil
			}
			all, from = append(all, decode(item)), item.Key+" "
		}
		if len(items) < atOnce {
			return all, err
		}
	}
}

// read brings the page up to date with the items from one key up to another.
func (p *Page) read(from, before string, then func()) {
	k := &p.keeper
	k.later(func() func() {
		all, err := scan(k.Shelf, from, before)
		return func() {
			gone := map[string]bool{}
			for key := range k.items {
				if err == nil && from <= key && key < before {
					gone[key] = true
				}
			}
			if err != nil {
				k.notices.unusable(err)
			}
			p.absorb(all, gone)
			then()
		}
	})
}

// The keys of runs and of their weights, which may be many, come last.
const manyKeys, lastKey = string(store.Run), "~"

// Restore brings back what earlier visits stored, and has the page keep its work from now on.
// It never replaces a recipe that the address names.
func (p *Page) Restore(storage Storage) {
	k := &p.keeper
	k.Storage, k.items, k.copying, k.originals = storage, map[string]store.Item{}, map[int]bool{}, map[int]any{}
	k.awaitingData, k.awaitingWork = true, true
	p.read("", manyKeys, func() {
		k.awaitingData = false
		p.restoreData()
		if k.notices.broken {
			k.Shelf = nil
			p.Handwriting.unkept = true
			p.stopWaiting()
			return
		}
		p.read(manyKeys, lastKey, func() {
			p.restorePad()
			p.restoreSweep()
			p.dropStrayCheckpoints()
			p.claimOrphan()
		})
	})
}

func (p *Page) stopWaiting() {
	if p.keeper.awaitingWork = false; p.Data.Phase != DataLoading && !p.Opening.Active() {
		p.proceed()
	}
}

// LookAgain reads what workers have stored, and resumes a job whose tab has ended. Call it when the visitor comes back to this tab.
func (p *Page) LookAgain() {
	if k := &p.keeper; k.Shelf != nil && !k.awaitingWork {
		p.read("", manyKeys, func() {
			if !k.awaitingWork {
				p.claimOrphan()
			}
		})
	}
}

// Heard takes in the items that another tab has written or deleted.
func (p *Page) Heard(keys []string) {
	k := &p.keeper
	if k.Shelf == nil {
		return
	}
	k.later(func() func() {
		var all []found
		gone := map[string]bool{}
		for _, key := range keys {
			if item, err := store.Get(k.Shelf, key); err == nil {
				all = append(all, decode(item))
			} else if errors.Is(err, store.ErrGone) {
				gone[key] = true
			}
		}
		return func() { p.absorb(all, gone) }
	})
}

// absorb takes in stored items, and forgets those that are gone, unless they are among them.
func (p *Page) absorb(all []found, gone map[string]bool) {
	k := &p.keeper
	var runs []*Record
	for _, f := range all {
		delete(gone, f.Key)
		if f.newer {
			k.notices.foundNewer()
			continue
		}
		k.index(f.Item)
		switch kind, tab := store.Split(f.Key); {
		case f.run != nil:
			runs = append(runs, f.run)
		case f.digit != nil:
			p.Handwriting.absorb(f.digit)
		case kind == store.Job && tab != k.Tab:
			p.noticeJob(textOf[savedJob](f.Item))
		}
	}
	p.absorbRuns(runs)
	p.forget(gone)
	p.markWeights()
}

// forget takes deleted items out of the page.
func (p *Page) forget(gone map[string]bool) {
	if len(gone) > 0 {
		maps.DeleteFunc(p.keeper.items, func(key string, _ store.Item) bool { return gone[key] })
		p.History.forget(gone)
		p.Handwriting.forget(gone)
	}
	for drop, files := range p.keeper.originals {
		if gone[store.FilesKey(drop)] {
			p.Opening.drops[drop] = files
			delete(p.keeper.originals, drop)
		}
	}
}
