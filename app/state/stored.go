package state

import (
	"slices"
	"strconv"

	"github.com/inkling/inkling/app/store"
)

// Stored is one thing that is stored, as the visitor thinks of it.
type Stored struct {
	ID, Kind, Name string
	Bytes          int
	CanUse         bool // it is a model or data that Use would take up

	keys []string
}

// Stores reports whether the page can keep anything.
func (p *Page) Stores() bool { return p.keeper.Shelf != nil }

// Stored lists what is stored, and its size in all. The runs come last, the latest first.
func (p *Page) Stored() (all []Stored, bytes int) {
	k := &p.keeper
	add := func(kind, name string, canUse bool, keys ...string) {
		entry := Stored{Kind: kind, Name: name, CanUse: canUse, keys: keys}
		for _, key := range keys {
			entry.Bytes += k.items[key].Bytes
		}
		if entry.Bytes > 0 {
			entry.ID = keys[0]
			all = append(all, entry)
		}
	}
	keysOf := func(kind store.Kind) (keys []string) {
		for _, item := range k.all(kind) {
			keys = append(keys, item.Key)
		}
		return keys
	}
	for _, item := range k.all(store.Job) {
		name := "In another tab, or interrupted"
		if item.Key == k.jobKey() {
			name = "In this tab"
		}
		add("Unfinished training", name, false, append([]string{item.Key}, checkpointsOf(item)...)...)
	}
	for _, data := range k.choices() {
		if files := data.filesKeys(); len(files) > 0 {
			inUse := slices.Equal(data.Choice.Drops(), p.Data.Choice.Drops())
			add("Data", DataName(data.Identity), !inUse && !p.Busy() && k.whole(data), append([]string{data.key()}, files...)...)
		}
	}
	for _, item := range slices.Backward(k.all(store.Weights)) {
		if _, id := store.Split(item.Key); !k.has(store.Run.Key(id)) {
			add("Model", textOf[savedWeights](item).Name, id != k.pad.Yours && !p.CanStop(), item.Key)
		}
	}
	add("Handwriting", counted(len(keysOf(store.Digit)), "digit"), false, keysOf(store.Digit)...)
	add("Taught models", "What “Learn my handwriting” made", false, keysOf(store.Taught)...)
	add("MNIST", "Spares a download", false, keysOf(store.MNIST)...)
	for _, record := range slices.Backward(p.History.records) {
		add("Run "+strconv.Itoa(record.ID), record.Name, false, store.Run.Key(record.key), store.Weights.Key(record.key), store.Taught.Key(record.key))
	}
	for _, item := range k.items {
		bytes += item.Bytes
	}
	return all, bytes
}

// checkpointsOf decodes only the keys of a job's runs, as a list is drawn often and a sweep has many recipes.
func checkpointsOf(job store.Item) (keys []string) {
	for _, run := range textOf[struct{ Runs []struct{ Key string } }](job).Runs {
		keys = append(keys, store.Checkpoint.Key(run.Key))
	}
	return keys
}

func (p *Page) findStored(id string) (Stored, bool) {
	all, _ := p.Stored()
	if i := slices.IndexFunc(all, func(s Stored) bool { return s.ID == id }); i >= 0 {
		return all[i], true
	}
	return Stored{}, false
}

// UseStored takes up a stored model or stored data.
func (p *Page) UseStored(id string) {
	if entry, _ := p.findStored(id); !entry.CanUse {
		return
	}
	if kind, weights := store.Split(id); kind == store.Weights {
		p.takeStored(weights, nil)
		return
	}
	p.reopen(textOf[savedData](p.keeper.items[id]))
	p.keeper.dataChanged = true
	p.leaveData()
}

// DeleteStored deletes one thing. Runs and handwriting leave the page too; a model or data that is in use lasts as long as the tab.
func (p *Page) DeleteStored(id string) {
	entry, _ := p.findStored(id)
	if kind, _ := store.Split(id); kind == store.Data {
		entry.keys = p.keeper.spareData(id)
	}
	p.erase(entry.keys)
}

// DeleteAllStored deletes all that this release of this site has stored.
func (p *Page) DeleteAllStored() {
	if !p.Stores() {
		return
	}
	p.read("", manyKeys, func() { // workers write without telling the page
		var keys []string
		for key := range p.keeper.items {
			keys = append(keys, key)
		}
		p.erase(keys)
	})
}

func (p *Page) erase(keys []string) {
	p.keeper.write("", "", store.Delete(keys...), func(err error) {
		if err != nil {
			p.keeper.notices.lost = "Nothing was deleted: " + err.Error() + "."
			return
		}
		gone := map[string]bool{}
		for _, key := range keys {
			gone[key] = true
		}
		p.forget(gone)
		p.markWeights()
	})
}

// StoredVersion changes whenever what Stored returns may have.
func (p *Page) StoredVersion() int {
	version := 4 * (p.keeper.finished + p.History.Version + p.Opening.version)
	if p.Busy() {
		version++
	}
	if p.CanStop() {
		version++
	}
	return version
}
