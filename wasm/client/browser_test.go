package client_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/wasm/message"
	"github.com/inkling/inkling/wasm/trainer"
)

// browser is a store.Shelf in memory, and the tabs that share it.
type browser struct {
	sync.Mutex
	items   map[string]store.Write
	failure error // of every write
	tabs    map[string]*tab
	opened  int
}

func newBrowser() *browser { return &browser{items: map[string]store.Write{}, tabs: map[string]*tab{}} }

func (b *browser) List(from string, most int) (items []store.Item, err error) {
	b.Lock()
	defer b.Unlock()
	for _, key := range slices.Sorted(maps.Keys(b.items)) {
		if key >= from && len(items) < most {
			items = append(items, b.items[key].Item)
		}
	}
	return items, nil
}

func (b *browser) Body(key string) (any, error) {
	b.Lock()
	defer b.Unlock()
	if body := b.items[key].Body; body != nil {
		return body, nil
	}
	return nil, store.ErrGone
}

func (b *browser) Update(keys []string, check func([]store.Item) error, writes []store.Write) error {
	b.Lock()
	defer b.Unlock()
	var found []store.Item
	for _, key := range keys {
		if write, ok := b.items[key]; ok {
			found = append(found, write.Item)
		}
	}
	if err := check(found); err != nil {
		return err
	}
	if b.failure != nil {
		return b.failure
	}
	for _, write := range writes {
		if content, ok := write.Body.([]byte); ok {
			write.Body = bytes.Clone(content)
		}
		if b.items[write.Key] = write; write.Delete {
			delete(b.items, write.Key)
		}
	}
	return nil
}

func (b *browser) count(kind store.Kind) (count int) {
	items, _ := b.List("", 1e6)
	for _, item := range items {
		if its, _ := store.Split(item.Key); its == kind {
			count++
		}
	}
	return count
}

// open opens a tab, which has read its stored work but not yet loaded data.
func (b *browser) open(t *testing.T, fragment string) *tab {
	opened := open(t, fragment)
	opened.connect(b)
	return opened
}

func (b *tab) connect(to *browser) {
	to.opened++
	b.browser, b.id, b.machine.Shelf = to, strconv.Itoa(to.opened), to
	b.worker, to.tabs[b.id] = trainer.New(b.machine, b.deliver), b
	b.Restore(state.Storage{
		Shelf: to, Tab: b.id,
		Later: func(work func() func()) { b.chores = append(b.chores, work) },
		Gone:  func(id string) (gone, orderly bool) { return to.tabs[id] == nil, false },
		Announce: func(keys []string) {
			for _, other := range to.tabs {
				if other != b {
					other.Heard(keys)
				}
			}
		},
	})
	b.doChores()
}

func (b *tab) doChores() {
	for b.Keep(); len(b.chores) > 0; {
		b.doChore()
	}
}

func (b *tab) doChore() {
	work := b.chores[0]
	b.chores = b.chores[1:]
	b.Apply(work())
}

func (b *tab) close() {
	b.doChores()
	delete(b.browser.tabs, b.id)
}

// keepFiles stands in for the part of the worker that stores the browser's files.
func (b *tab) keepFiles(request message.Request) bool {
	asked, key := request.Question, ""
	if asked == nil || asked.Topic != "keep-files" || json.Unmarshal(asked.Body, &key) != nil {
		return false
	}
	write, answer := store.Put(key, []byte("{}"), nil), message.Event{Kind: message.Answer, Question: asked.ID}
	if write.Body = request.Drops[asked.ID]; write.Body == nil || write.Body == key {
		b.t.Fatalf("the worker is to store %v, which is no files", write.Body)
	}
	if err := store.Apply(b.browser, "", write); err != nil {
		answer.Error = err.Error()
	}
	b.deliver(answer)
	return true
}

func (b *tab) crash() {
	b.requests, b.worker = nil, trainer.New(b.machine, b.deliver)
	b.deliver(message.Event{Kind: message.Crashed, Error: "out of memory"})
}

// crashUntilGivenUp crashes each worker that is handed the job, before it takes a step.
func (b *tab) crashUntilGivenUp() {
	for b.crash(); b.Busy(); b.crash() {
		for b.Data.Phase != state.DataReady {
			b.step()
		}
	}
	b.LoadData()
}
