package web

import (
	"fmt"
	"io"
	"syscall/js"
)

// Fetch requests url and returns the body as a ReadableStream. Any status but success is an error.
func Fetch(url string, options Object) (js.Value, error) {
	return Body(js.Global().Call("fetch", url, options))
}

// Body is Fetch for a request that has been made.
func Body(request js.Value) (js.Value, error) {
	response, err := Await(request)
	if err != nil {
		return js.Value{}, fmt.Errorf("the server could not be reached (%w)", err)
	}
	if !response.Get("ok").Bool() {
		return js.Value{}, fmt.Errorf("the server answered with status %d", response.Get("status").Int())
	}
	return response.Get("body"), nil
}

// Reader reads a ReadableStream of bytes, copying each byte once.
type Reader struct {
	reader       js.Value
	chunk        js.Value // the latest Uint8Array
	size, unread int
}

// NewReader locks the stream and returns its reader.
func NewReader(stream js.Value) *Reader { return &Reader{reader: stream.Call("getReader")} }

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	for r.unread == 0 {
		if r.size > 0 {
			Free(r.chunk)
			r.size = 0
		}
		next, err := Await(r.reader.Call("read"))
		if err != nil {
			return 0, err
		}
		if next.Get("done").Bool() {
			return 0, io.EOF
		}
		r.chunk = next.Get("value")
		r.size = r.chunk.Length()
		r.unread = r.size
	}
	rest := r.chunk
	if r.unread < r.size {
		rest = rest.Call("subarray", r.size-r.unread)
	}
	n := js.CopyBytesToGo(p, rest)
	r.unread -= n
	return n, nil
}

// Free gives up the memory of a Uint8Array that has its buffer to itself. Otherwise that would wait for
// Go's collector and then the browser's, by when a whole file may have piled up.
func Free(array js.Value) {
	if buffer := array.Get("buffer"); buffer.Get("byteLength").Int() == array.Length() {
		js.Global().Call("structuredClone", nil, Object{"transfer": []any{buffer}})
	}
}

// Cancel gives up the rest of the stream.
func (r *Reader) Cancel() {
	// Cancelling one branch of a tee settles only when the other ends, and its outcome is of no use.
	cancelled := r.reader.Call("cancel")
	go func() { _, _ = Await(cancelled) }()
}
