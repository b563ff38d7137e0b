package idb

import (
	"errors"
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/wasm/internal/web"
)

// Items and their bodies are in two object stores, under the same keys, so that a listing reads no body.
const items, bodies = "items", "bodies"

// upgrades[n] takes the database from version n to the next.
var upgrades = []func(database js.Value){
	func(database js.Value) {
		database.Call("createObjectStore", items, web.Object{"keyPath": "key"})
		database.Call("createObjectStore", bodies)
	},
}

// Shelf is a store.Shelf. Its methods must not be called from a JavaScript callback.
type Shelf struct {
	// Name is that of the database, and begins the names of the site's locks and channel.
	Name string

	opening  sync.Mutex
	database js.Value // undefined while closed
}

// New returns the shelf of the site whose folder is at an address relative to this program's. Each folder
// has its own, so that two sites on one origin leave each other alone.
func New(folder string) *Shelf {
	return &Shelf{Name: "inkling:" + js.Global().Get("URL").New(folder, js.Global().Get("location").Get("href")).Get("pathname").String()}
}

// List implements store.Shelf.
func (s *Shelf) List(from string, most int) (found []store.Item, err error) {
	err = s.transact("readonly", func(transaction js.Value) error {
		onwards := js.Global().Get("IDBKeyRange").Call("lowerBound", from)
		values, err := result(transaction.Call("objectStore", items).Call("getAll", onwards, most))
		for i := 0; err == nil && i < values.Length(); i++ {
			found = append(found, itemOf(values.Index(i)))
		}
		return err
	})
	return found, err
}

// itemOf trusts only the key and the format of a record, as a newer release may have changed the rest.
func itemOf(value js.Value) store.Item {
	number := func(name string) int { return js.Global().Call("parseInt", value.Get(name)).Int() }
	return store.Item{Key: value.Get("key").String(), Format: number("format"), Text: value.Get("text").String(), Bytes: max(0, number("bytes"))}
}

// Body implements store.Shelf.
func (s *Shelf) Body(key string) (body any, err error) {
	err = s.transact("readonly", func(transaction js.Value) error {
		value, err := result(transaction.Call("objectStore", bodies).Call("get", key))
		switch {
		case err != nil:
			return err
		case value.IsUndefined():
			return store.ErrGone
		case value.InstanceOf(js.Global().Get("Uint8Array")):
			body = web.ToGo(value)
			web.Free(value)
		default:
			body = value
		}
		return nil
	})
	return body, err
}

// Update implements store.Shelf.
func (s *Shelf) Update(keys []string, check func([]store.Item) error, writes []store.Write) error {
	return s.transact("readwrite", func(transaction js.Value) error {
		records, contents := transaction.Call("objectStore", items), transaction.Call("objectStore", bodies)
		var found []store.Item
		requests := make([]js.Value, len(keys))
		for i, key := range keys {
			requests[i] = records.Call("get", key)
		}
		for i, request := range requests {
			if i == 0 { // requests are answered in order, so one wait serves them all
				if _, err := result(requests[len(requests)-1]); err != nil {
					return err
				}
			}
			if value := request.Get("result"); value.Truthy() {
				found = append(found, itemOf(value))
			}
		}
		if err := check(found); err != nil {
			return err
		}
		for _, write := range writes {
			if write.Delete {
				records.Call("delete", write.Key)
				contents.Call("delete", write.Key)
				continue
			}
			switch body := write.Body.(type) {
			case []byte:
				array := web.ToJS(body)
				contents.Call("put", array, write.Key)
				web.Free(array)
			case js.Value:
				contents.Call("put", body, write.Key)
			}
			records.Call("put", web.Object{"key": write.Key, "format": write.Format, "text": write.Text, "bytes": write.Bytes})
		}
		transaction.Call("commit") // so that it needs no more of this thread, which may be training or about to close
		return settled(transaction, "complete", "abort", nil)
	})
}

// transact runs one transaction. Whatever the browser throws, Go sees as a panic.
func (s *Shelf) transact(mode string, use func(transaction js.Value) error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = store.ErrBlocked
			if exception, ok := thrown.(js.Error); ok {
				err = cause(exception.Value)
			}
		}
	}()
	database, err := s.open()
	if err != nil {
		return err
	}
	return use(database.Call("transaction", []any{items, bodies}, mode))
}

func (s *Shelf) open() (js.Value, error) {
	const longest = 10 * time.Second // storage that hangs must not hold up the page for good
	s.opening.Lock()
	defer s.opening.Unlock()
	if database := s.database; database.Truthy() {
		return database, nil
	}
	// A getter that throws ends the program, unless it is reached through a call.
	request := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB").Call("open", s.Name, len(upgrades))
	web.Listen(request, "upgradeneeded", func(event js.Value) {
		for _, upgrade := range upgrades[event.Get("oldVersion").Int():] {
			upgrade(request.Get("result"))
		}
	})
	timeout := time.NewTimer(longest)
	defer timeout.Stop()
	if err := settled(request, "success", "error", timeout.C); err != nil {
		return js.Value{}, err
	}
	database := request.Get("result")
	for _, event := range []string{"versionchange", "close"} { // a newer release wants it, or the visitor cleared the site's data
		web.Listen(database, event, func(js.Value) {
			database.Call("close")
			s.database = js.Undefined()
		})
	}
	s.database = database
	return database, nil
}

func result(request js.Value) (js.Value, error) {
	if err := settled(request, "success", "error", nil); err != nil {
		return js.Value{}, err
	}
	return request.Get("result"), nil
}

// settled waits for one of two events of a request or a transaction. Go goes on inside
// the event's handler, so a transaction is still open for the next request.
func settled(target js.Value, success, failure string, timeout <-chan time.Time) error {
	succeeded := make(chan bool, 1)
	end := js.FuncOf(func(_ js.Value, args []js.Value) any {
		args[0].Call("preventDefault") // or Firefox reports a failure to the worker's page as a crash
		succeeded <- args[0].Get("type").String() == success
		return nil
	})
	defer end.Release()
	for _, event := range []string{success, failure} {
		target.Set("on"+event, end)
		defer target.Set("on"+event, nil)
	}
	select {
	case ok := <-succeeded:
		if ok {
			return nil
		}
		return cause(target.Get("error"))
	case <-timeout:
		return errors.New("the browser’s storage does not answer")
	}
}

func cause(exception js.Value) error {
	if !exception.Truthy() {
		return store.ErrBlocked
	}
	switch name := exception.Get("name").String(); name {
	case "QuotaExceededError":
		return store.ErrFull
	case "VersionError":
		return store.ErrNewer
	case "SecurityError", "InvalidStateError":
		return store.ErrBlocked
	default:
		return fmt.Errorf("the browser’s storage failed (%s)", name)
	}
}
