//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall/js"
	"time"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

// Parsed data sets are kept in IndexedDB, one record for each file name, so that a new build's copy
// replaces the old. A record is {header: JSON of copyHeader, bytes: a Blob of labels, then pixels}.
const (
	storeName  = "sets"
	copyFormat = 1
)

type copyHeader struct {
	Format  int      `json:"format"`
	URL     string   `json:"url"` // holds the content hash of the file that was parsed
	Height  int      `json:"height"`
	Width   int      `json:"width"`
	Classes []string `json:"classes"`
}

var errNoCopy = errors.New("there is no usable copy")

// recall returns the stored copy of a file, if it is whole and of the same content.
func recall(file message.File) (set *dataset.Set, err error) {
	err = withStore("readonly", func(store js.Value) error {
		record, err := finish(store.Call("get", file.Name))
		if err != nil {
			return err
		}
		var header copyHeader
		if !record.Truthy() || json.Unmarshal([]byte(record.Get("header").String()), &header) != nil {
			return errNoCopy
		}
		blob, size := record.Get("bytes"), file.Samples*(1+header.Height*header.Width)
		if header.Format != copyFormat || header.URL != file.URL || blob.Get("size").Int() != size {
			return errNoCopy
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(web.NewReader(blob.Call("stream")), data); err != nil {
			return err
		}
		labels, pixels := data[:file.Samples:file.Samples], data[file.Samples:]
		if int(slices.Max(labels)) >= len(header.Classes) {
			return errNoCopy
		}
		set = &dataset.Set{
			Name: file.Name, Height: header.Height, Width: header.Width, Classes: header.Classes,
			Labels: labels, Pixels: pixels,
		}
		return nil
	})
	return set, err
}

func remember(file message.File, set *dataset.Set) error {
	header, err := json.Marshal(copyHeader{copyFormat, file.URL, set.Height, set.Width, set.Classes})
	if err != nil {
		return err
	}
	return withStore("readwrite", func(store js.Value) error {
		_, err := finish(store.Call("put", web.Object{"header": string(header), "bytes": blobOf(set.Labels, set.Pixels)}, file.Name))
		return err
	})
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

// withStore runs one transaction. Blocked storage throws, which Go sees as a panic.
func withStore(mode string, use func(store js.Value) error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("storage is not available: %v", thrown)
		}
	}()
	// Named after the site's folder, so that two sites on one origin leave each other alone.
	folder := js.Global().Get("URL").New("..", js.Global().Get("location").Get("href")).Get("pathname").String()
	opening := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB").Call("open", "inkling-data:"+folder, 1)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		opening.Get("result").Call("createObjectStore", storeName)
		return nil
	})
	opening.Set("onupgradeneeded", create)
	defer create.Release()
	defer opening.Set("onupgradeneeded", nil)
	database, err := finish(opening)
	if err != nil {
		return err
	}
	defer database.Call("close")
	return use(database.Call("transaction", storeName, mode).Call("objectStore", storeName))
}

// finish waits for an IDBRequest. Storage that hangs must not hold up the download.
func finish(request js.Value) (js.Value, error) {
	const longest = 3 * time.Second
	ended := make(chan bool, 1)
	end := js.FuncOf(func(_ js.Value, args []js.Value) any {
		ended <- args[0].Get("type").String() == "success"
		return nil
	})
	defer end.Release()
	for _, handler := range []string{"onsuccess", "onerror"} {
		request.Set(handler, end)
		defer request.Set(handler, nil)
	}
	timeout := time.NewTimer(longest)
	defer timeout.Stop()
	select {
	case succeeded := <-ended:
		if succeeded {
			return request.Get("result"), nil
		}
	case <-timeout.C:
	}
	return js.Value{}, errors.New("the storage request failed")
}
