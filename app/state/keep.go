package state

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
)

// Storage is the browser's storage and the site's other tabs, as the page sees them.
type Storage struct {
	Shelf store.Shelf
	Tab   string // this tab's id
	// Later runs work, which may block, once all earlier work is done. It then calls the result among the page's events.
	Later func(work func() (then func()))
	// Announce has the other tabs call Page.Heard.
	Announce func(keys []string)
	// Gone blocks until it knows whether a tab has ended, and whether it did so in good order, as for a reload.
	Gone func(tab string) (gone, orderly bool)
}

// keeper is what the page knows of its stored work. Without a Shelf it stores nothing.
type keeper struct {
	Storage
	items    map[string]store.Item // all that is stored; those of runs and digits without their text
	pending  int                   // pieces of work that have not come back
	finished int                   // and those that have

	awaitingData bool // the stored choice of data is not yet known
	awaitingWork bool // nor are the runs, or whether one was interrupted

	last        int // the latest number given out
	runsVersion int
	ended       []endedRun // that wait for a write of runs to come back
	writingRuns int        // such writes
	digits      int        // the edition of the handwriting that is stored
	dataChanged bool
	copying     map[int]bool   // drops that the worker has been asked to store
	originals   map[int]any    // the browser's files, for drops that are now read from their stored copy
	chosen      *source.Loaded // the visitor's data, while a job that resumes has the worker load its own
	pad         keptPad
	notices     notices
}

func (k *keeper) newID() string {
	k.last = store.NewNumber(k.last)
	return strconv.Itoa(k.last)
}

func (k *keeper) has(key string) bool {
	_, ok := k.items[key]
	return ok
}

// all lists the stored items of a kind, the oldest first.
func (k *keeper) all(kind store.Kind) (items []store.Item) {
	var keys []string
	for key := range k.items {
		if its, _ := store.Split(key); its == kind {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		items = append(items, k.items[key])
	}
	return items
}

func (k *keeper) index(item store.Item) {
	if kind, _ := store.Split(item.Key); kind == store.Run || kind == store.Digit {
		item.Text = ""
	}
	k.items[item.Key] = item
}

// textOf decodes an item. A damaged or missing one gives the zero value.
func textOf[T any](item store.Item) (value T) {
	if json.Unmarshal([]byte(item.Text), &value) != nil {
		return *new(T)
	}
	return value
}

func put(key string, value any, body []byte) store.Write {
	text, _ := json.Marshal(value) // all of it came as JSON, or is plain text and whole numbers
	return store.Put(key, text, body)
}

func (k *keeper) later(work func() (then func())) {
	k.pending++
	k.Later(func() func() {
		then := work()
		return func() {
			k.pending--
			k.finished++
			then()
		}
	})
}

// write makes all the writes or none, if the item that they need exists. Then may be nil.
// What names the work for the visitor, who is told if it could not be kept.
func (k *keeper) write(what, needs string, writes []store.Write, then func(error)) {
	if k.Shelf == nil || len(writes) == 0 {
		return
	}
	k.later(func() func() {
		err := store.Apply(k.Shelf, needs, writes...)
		return func() {
			if err == nil {
				k.wrote(writes)
			} else if what != "" && !errors.Is(err, store.ErrGone) {
				k.notices.notKept(what, err.Error())
			}
			if then != nil {
				then(err)
			}
		}
	})
}

func (k *keeper) wrote(writes []store.Write) {
	keys := make([]string, len(writes))
	for i, write := range writes {
		if keys[i] = write.Key; write.Delete {
			delete(k.items, write.Key)
		} else {
			k.index(write.Item)
		}
	}
	k.Announce(keys)
}

func (k *keeper) remove(keys ...string) { k.write("", "", store.Delete(keys...), nil) }

// Keep stores whatever has changed, and is quick when nothing has. Call it after each event.
func (p *Page) Keep() {
	if p.keeper.Shelf != nil {
		p.keepData()
		p.keepRuns()
		p.keepDigits()
		p.keepPad()
	}
	p.keepJob() // last, so that a job is forgotten only after its results are stored
}

// Saving reports whether anything is on its way to or from storage.
func (p *Page) Saving() bool { return p.keeper.pending > 0 }
