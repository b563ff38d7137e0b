//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"syscall/js"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/internal/idb"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

var shelf = idb.New("..")

// copyHeader describes a parsed MNIST file, whose Blob is the labels and then the pixels.
// There is one item for each file name, so that a new build's copy replaces the old.
type copyHeader struct {
	URL           string // holds the content hash of the file that was parsed
	Height, Width int
	Classes       []string
}

var errNoCopy = errors.New("there is no usable copy")

// recall returns the stored copy of a file, if it is whole and of the same content.
func recall(file message.File) (*dataset.Set, error) {
	var header copyHeader
	blob, err := getBlob(store.MNIST.Key(file.Name), &header)
	if err != nil {
		return nil, err
	}
	size := file.Samples * (1 + header.Height*header.Width)
	if header.URL != file.URL || blob.Get("size").Int() != size {
		return nil, errNoCopy
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(web.NewReader(blob.Call("stream")), data); err != nil {
		return nil, err
	}
	labels, pixels := data[:file.Samples:file.Samples], data[file.Samples:]
	if int(slices.Max(labels)) >= len(header.Classes) {
		return nil, errNoCopy
	}
	return &dataset.Set{Name: file.Name, Height: header.Height, Width: header.Width, Classes: header.Classes, Labels: labels, Pixels: pixels}, nil
}

func remember(file message.File, set *dataset.Set) error {
	return putBlob(store.MNIST.Key(file.Name), copyHeader{file.URL, set.Height, set.Width, set.Classes}, blobOf(set.Labels, set.Pixels))
}

// blobOf copies through one small buffer, so that the tab never holds the pixels twice.
func blobOf(blocks ...[]byte) js.Value {
	const pieceBytes = 1 << 21
	blob := js.Global().Get("Blob")
	buffer := js.Global().Get("Uint8Array").New(pieceBytes)
	var pieces []any
	for _, block := range blocks {
		for piece := range slices.Chunk(block, pieceBytes) {
			n := js.CopyBytesToJS(buffer, piece)
			pieces = append(pieces, blob.New([]any{buffer.Call("subarray", 0, n)}))
		}
	}
	return blob.New(pieces)
}

func putBlob(key string, header any, blob js.Value) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	write := store.Put(key, text, nil)
	write.Body, write.Bytes = blob, write.Bytes+blob.Get("size").Int()
	return store.Apply(shelf, "", write)
}

func getBlob(key string, header any) (js.Value, error) {
	item, err := store.Get(shelf, key)
	if err != nil {
		return js.Value{}, err
	}
	item, known := item.Upgraded()
	if !known {
		return js.Value{}, store.ErrNewer
	}
	body, err := shelf.Body(key)
	blob, _ := body.(js.Value)
	return blob, errors.Join(err, json.Unmarshal([]byte(item.Text), header))
}
