//go:build js && wasm

package main

import (
	"errors"
	"fmt"
	"io"
	"syscall/js"

	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/trainer"
)

// inflater has the browser inflate a stream, which a goroutine feeds to it.
type inflater struct {
	output *web.Reader
	fed    chan struct{} // closed once the source is no longer read
	cause  error         // the source's own failure
}

// inflate implements dataset.Options.Inflate.
func inflate(format string, source io.Reader) (io.ReadCloser, error) {
	stream := js.Global().Get("DecompressionStream").New(format)
	f := &inflater{output: inflatedReader(stream.Get("readable")), fed: make(chan struct{})}
	go f.feed(source, stream.Get("writable").Call("getWriter"))
	return f, nil
}

// inflatedReader reads what a DecompressionStream gives, through the loader script's largeChunks.
func inflatedReader(readable js.Value) *web.Reader {
	return web.NewReader(readable.Call("pipeThrough", js.Global().Call("largeChunks")))
}

// feed writes small pieces, as the browser inflates each at once, perhaps to a thousand times its size.
func (f *inflater) feed(source io.Reader, writer js.Value) {
	defer close(f.fed)
	piece := make([]byte, 1<<15)
	for {
		n, err := source.Read(piece)
		if n > 0 {
			if _, err := web.Await(writer.Call("write", web.ToJS(piece[:n]))); err != nil {
				return // Read meets the same error
			}
		}
		if errors.Is(err, io.EOF) {
			writer.Call("close").Call("catch", ignore)
			return
		}
		if f.cause = err; err != nil {
			writer.Call("abort").Call("catch", ignore)
			return
		}
	}
}

func (f *inflater) Read(p []byte) (int, error) {
	n, err := f.output.Read(p)
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case f.cause != nil:
		return n, f.cause
	}
	return n, fmt.Errorf("%w (%w)", trainer.ErrInflate, err)
}

func (f *inflater) Close() error {
	f.output.Cancel()
	<-f.fed
	return nil
}
