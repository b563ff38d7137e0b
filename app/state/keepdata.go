package state

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
)

// mostChoices is how many choices of data are stored. More than one, so that new data in one tab leaves another's alone.
const mostChoices = 5

// savedData is a choice of data. There is one for each set of training files, and one for MNIST.
type savedData struct {
	source.Identity
	Choice source.Choice
	Used   int // larger for a later one
}

func savedFrom(loaded *source.Loaded) savedData {
	return savedData{Identity: loaded.Identity, Choice: loaded.Choice}
}

func (d savedData) key() string { return store.Data.Key(strconv.Itoa(d.Choice.Train.Drop)) }

func (d savedData) filesKeys() (keys []string) {
	for _, drop := range d.Choice.Drops() {
		keys = append(keys, store.FilesKey(drop))
	}
	return keys
}

// whole reports whether all the files of a choice are stored.
func (k *keeper) whole(data savedData) bool {
	return !data.Choice.Train.Empty() && !slices.ContainsFunc(data.filesKeys(), func(key string) bool { return !k.has(key) })
}

// choices lists the stored choices of data, the latest first.
func (k *keeper) choices() (all []savedData) {
	for _, item := range k.all(store.Data) {
		all = append(all, textOf[savedData](item))
	}
	slices.SortFunc(all, func(a, b savedData) int { return cmp.Compare(b.Used, a.Used) })
	return all
}

// keepData stores the visitor's choice, and has the worker copy the files of it that are new.
func (p *Page) keepData() {
	k := &p.keeper
	if !k.dataChanged {
		return
	}
	saved := savedFrom(p.Data.Loaded)
	k.dataChanged, k.last = false, store.NewNumber(k.last)
	saved.Used = k.last
	k.write("your data", "", []store.Write{put(saved.key(), saved, nil)}, func(error) { k.boundData() })
	for _, drop := range saved.Choice.Drops() {
		key := store.FilesKey(drop)
		if k.has(key) || k.copying[drop] || p.Opening.drops[drop] == key { // the page may not yet have heard of the copy that it reads
			continue
		}
		k.copying[drop] = true
		k.pending++
		p.askAbout(p.Opening.drops[drop], "keep-files", key, nil, func(_, _ []byte, err error) {
			k.pending--
			if delete(k.copying, drop); err != nil {
				k.notices.notKept("your data", err.Error())
				return
			}
			p.Heard([]string{key})
			k.Announce([]string{key})
			if files := p.Opening.drops[drop]; files != nil {
				k.originals[drop], p.Opening.drops[drop] = files, key // the originals may move
			}
		})
	}
}

// boundData deletes the choices past the bound, and names those that had files.
func (k *keeper) boundData() {
	var names []string
	for i, data := range k.choices() {
		if i >= mostChoices && len(data.filesKeys()) > 0 {
			names = append(names, DataName(data.Identity))
		}
	}
	k.write("", "", store.Delete(k.spareData()...), func(err error) {
		if err == nil && names != nil {
			k.notices.bound = "Only the latest " + Count(mostChoices) + " choices of data are stored, so the page’s copy of " + listed(names) + " was deleted."
		}
	})
}

// spareData lists the choices past the bound or among the doomed, and the files that no other choice and no job needs.
func (k *keeper) spareData(doomed ...string) (keys []string) {
	var needed []string
	for i, data := range k.choices() {
		if i < mostChoices && !slices.Contains(doomed, data.key()) {
			needed = append(needed, data.filesKeys()...)
		} else {
			keys = append(keys, data.key())
		}
	}
	for _, item := range k.all(store.Job) {
		needed = append(needed, textOf[savedJob](item).Data.filesKeys()...)
	}
	for _, item := range k.all(store.Files) {
		if !slices.Contains(needed, item.Key) && !k.notices.newer { // a newer release's items may need them
			keys = append(keys, item.Key)
		}
	}
	return keys
}

// restoreData chooses the data of the last visit.
func (p *Page) restoreData() {
	k := &p.keeper
	if all := k.choices(); len(all) > 0 && len(all[0].Choice.Drops()) > 0 {
		if k.whole(all[0]) {
			p.reopen(all[0])
			return
		}
		k.notices.lost = "Your files for " + all[0].Name + " were not stored. Open them again in the Data view."
		k.remove(k.spareData(all[0].key())...)
	}
	p.proceed()
}

// reopen has the worker load a choice whose files the page has, or has stored.
func (p *Page) reopen(data savedData) {
	for _, drop := range data.Choice.Drops() {
		if p.Opening.drops[drop] == nil {
			p.Opening.drops[drop] = store.FilesKey(drop)
		}
	}
	p.Data.Loaded = &source.Loaded{Identity: data.Identity, Choice: data.Choice}
	p.Data.Phase, p.Data.Problem, p.Data.wait = DataLoading, "", wait{asked: time.Now()}
	p.Opening.version++
	p.proceed()
}

// heldChoices are those whose files the page must not let go of.
func (p *Page) heldChoices() []source.Choice {
	held := []source.Choice{p.Data.Choice}
	if p.job != nil {
		held = append(held, p.job.Data.Choice)
	}
	if chosen := p.keeper.chosen; chosen != nil {
		held = append(held, chosen.Choice)
	}
	return held
}
