//go:build js && wasm

package main

import (
	"fmt"
	"io"
	"syscall/js"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/internal/web"
)

// filesOf lists a drop, which the page made as an array of [name, File], or as the key that it is stored under.
func filesOf(drop any) []dataset.File {
	pairs, ok := drop.(js.Value)
	if !ok {
		return nil
	}
	if pairs.Type() == js.TypeString {
		return keptFiles(pairs.String())
	}
	files := make([]dataset.File, pairs.Length())
	for i := range files {
		pair := pairs.Index(i)
		files[i] = fileOf(pair.Index(0).String(), pair.Index(1))
	}
	return files
}

func fileOf(name string, blob js.Value) dataset.File {
	size := int64(blob.Get("size").Float())
	return dataset.File{Name: name, Size: size, Open: func() (dataset.Content, error) {
		return &blobReader{blob: blob, size: size, block: block{start: -1}, ahead: block{start: -1}}, nil
	}}
}

// blockBytes is large enough to make waiting for the browser rare, and small beside a data set.
const blockBytes = 2 << 20

// blobReader reads a Blob a block at a time, and has the browser fetch the next meanwhile.
// Blocks stay on the browser's side, so each byte is copied once, to where the caller wants it.
type blobReader struct {
	blob         js.Value
	size         int64
	block, ahead block
}

type block struct {
	start int64
	bytes js.Value // a Uint8Array, or for the block ahead the promise of its buffer
}

var ignore = js.FuncOf(func(js.Value, []js.Value) any { return nil })

func (r *blobReader) request(start int64) block {
	promise := r.blob.Call("slice", start, start+blockBytes).Call("arrayBuffer")
	promise.Call("catch", ignore) // nobody may come to wait for it
	return block{start, promise}
}

func (r *blobReader) seek(start int64) error {
	wanted := r.ahead
	if wanted.start != start {
		wanted = r.request(start)
	}
	if r.ahead.start = -1; start+blockBytes < r.size {
		r.ahead = r.request(start + blockBytes)
	}
	buffer, err := web.Await(wanted.bytes)
	if err != nil {
		return fmt.Errorf("the browser could not read the file; it may have been changed or moved since it was chosen (%w)", err)
	}
	r.release()
	r.block = block{start, uint8Array.New(buffer)}
	return nil
}

func (r *blobReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= r.size {
			return n, io.EOF
		}
		if start := at - at%blockBytes; start != r.block.start {
			if err := r.seek(start); err != nil {
				return n, err
			}
		}
		copied := js.CopyBytesToGo(p[n:], r.block.bytes.Call("subarray", at-r.block.start))
		if copied == 0 {
			return n, io.ErrUnexpectedEOF
		}
		n += copied
	}
	return n, nil
}

func (r *blobReader) release() {
	if r.block.start >= 0 && r.size > blockBytes { // a folder's many small files are not worth the call
		web.Free(r.block.bytes)
	}
	r.block.start = -1
}

func (r *blobReader) Close() error {
	r.release()
	return nil
}
