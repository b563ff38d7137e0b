// Package store is the format of what the page and its workers keep between visits, and the
// small interface that they keep it through. It imports only the standard library.
package store

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// Format is the version of the items that this release writes.
const Format = 1

// migrations[n] turns an item of format n+1 into the next format, as it is read.
var migrations = [Format - 1]func(Item) Item{}

// Kind is the start of a key. An id follows it.
type Kind string

// The kinds of item. Weights and a checkpoint have the id of their run, a taught model that of its pupil.
const (
	Run        Kind = "run/"
	Weights    Kind = "weights/"
	Taught     Kind = "taught/"
	Pad        Kind = "pad/"
	Sweep      Kind = "sweep/"
	Digit      Kind = "digit/"
	Data       Kind = "data/"
	Files      Kind = "files/"
	Job        Kind = "job/" // has the id of the tab that works on it
	Checkpoint Kind = "checkpoint/"
	MNIST      Kind = "mnist/"
)

// Key returns the key of the item with an id.
func (k Kind) Key(id string) string { return string(k) + id }

// Split is the reverse of Kind.Key.
func Split(key string) (kind Kind, id string) {
	after := strings.IndexByte(key, '/') + 1
	return Kind(key[:after]), key[after:]
}

// NewNumber returns a number that no other tab has. Later ones are larger, and JavaScript holds them exactly.
func NewNumber(after int) int { return max(after+1, int(time.Now().UnixMilli())*1000+rand.IntN(1000)) }

// FilesKey returns the key of the files that came together under a number.
func FilesKey(drop int) string { return Files.Key(strconv.Itoa(drop)) }

// Item is a small record. It may have a body, which is read only when it is needed.
type Item struct {
	Key    string `json:"key"`
	Format int    `json:"format"`
	Text   string `json:"text"`  // JSON
	Bytes  int    `json:"bytes"` // of text and body
}

// Upgraded returns the item in this release's format, or false if it is in none that this release knows.
func (i Item) Upgraded() (Item, bool) {
	if i.Format < 1 || i.Format > Format {
		return i, false
	}
	for _, migrate := range migrations[i.Format-1:] {
		i = migrate(i)
	}
	i.Format = Format
	return i, true
}

// Write stores an item, or deletes one with its body.
type Write struct {
	Item
	Body   any // bytes, or a browser's Blob
	Delete bool
}

// Put returns the write of an item. The body may be nil.
func Put(key string, text, body []byte) Write {
	write := Write{Item: Item{Key: key, Format: Format, Text: string(text), Bytes: len(text) + len(body)}}
	if body != nil {
		write.Body = body
	}
	return write
}

// Delete returns the writes that remove items.
func Delete(keys ...string) (writes []Write) {
	for _, key := range keys {
		writes = append(writes, Write{Item: Item{Key: key}, Delete: true})
	}
	return writes
}

// Shelf is a database that several tabs and workers share. Its calls block.
type Shelf interface {
	// List returns at most so many items in the order of their keys, from a key on.
	List(from string, most int) ([]Item, error)
	// Body returns an item's body as it was written, or ErrGone.
	Body(key string) (any, error)
	// Update is one transaction: it shows check those of the keys' items that exist and, unless that objects, makes all the writes.
	Update(keys []string, check func(found []Item) error, writes []Write) error
}

// Why a shelf did not do as it was asked.
var (
	ErrBlocked = errors.New("this browser does not let the page store anything")
	ErrFull    = errors.New("the browser’s storage is full")
	ErrNewer   = errors.New("a newer release of Inkling has stored work here, which is left as it is")
	ErrGone    = errors.New("it is no longer stored")
)

// Apply makes all the writes or none. It touches nothing of a newer release's, and
// returns ErrGone if the item that it needs, unless that is "", does not exist.
func Apply(shelf Shelf, needs string, writes ...Write) error {
	keys := []string{needs}
	for _, write := range writes {
		keys = append(keys, write.Key)
	}
	return shelf.Update(keys, func(found []Item) error {
		met := needs == ""
		for _, item := range found {
			if item.Format > Format {
				return ErrNewer
			}
			met = met || item.Key == needs
		}
		if !met {
			return ErrGone
		}
		return nil
	}, writes)
}

// Get returns an item as it is stored, or ErrGone.
func Get(shelf Shelf, key string) (Item, error) {
	items, err := shelf.List(key, 1)
	if err != nil {
		return Item{}, err
	}
	if len(items) == 0 || items[0].Key != key {
		return Item{}, ErrGone
	}
	return items[0], nil
}

// Bytes returns a body that was written as bytes.
func Bytes(shelf Shelf, key string) ([]byte, error) {
	body, err := shelf.Body(key)
	content, _ := body.([]byte)
	return content, err
}

// Ticket tells a worker where a run's checkpoints go. The zero value asks for none to be stored.
type Ticket struct {
	Job, Checkpoint string `json:",omitempty"` // keys; a checkpoint is stored only while the job exists
	Resume          bool   `json:",omitempty"` // go on from the checkpoint, if there is one
	Paused          bool   `json:",omitempty"`
}

// Checkpoints is a worker's news of a run's checkpoints. The numbers count samples.
type Checkpoints struct {
	From    int    `json:",omitempty"` // the one that it resumed from
	Latest  int    `json:",omitempty"` // the latest that it stored
	Problem string `json:",omitempty"` // why the last could not be stored
}
