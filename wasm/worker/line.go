//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/trainer"
)

// line is a message.Line over a MessagePort. A message is a Uint8Array, or null
// for the end. Arrays are moved, and each end sends back the one that it got last.
type line struct {
	port     js.Value
	listener js.Func
	inbox    chan js.Value // the other end is never more than one exchange and its goodbye ahead
	lost     <-chan struct{}
	spare    js.Value
}

var uint8Array = js.Global().Get("Uint8Array")

func openLine(port js.Value, lost <-chan struct{}) *line {
	l := &line{port: port, inbox: make(chan js.Value, 3), lost: lost, spare: uint8Array.New(0)}
	l.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		l.inbox <- args[0].Get("data")
		return nil
	})
	port.Set("onmessage", l.listener)
	return l
}

func (l *line) Exchange(mine, theirs [][]byte) error {
	size := 0
	for _, piece := range mine {
		size += len(piece)
	}
	if l.spare.Length() < size {
		l.spare = uint8Array.New(size)
	}
	eachPiece(l.spare, mine, func(place js.Value, piece []byte) { js.CopyBytesToJS(place, piece) })
	received, err := l.trade(l.spare)
	if err != nil {
		return err
	}
	l.spare = received
	eachPiece(l.spare, theirs, func(place js.Value, piece []byte) { js.CopyBytesToGo(piece, place) })
	return nil
}

func (l *line) Swap(mine []byte) ([]byte, error) {
	received, err := l.trade(web.ToJS(mine))
	if err != nil {
		return nil, err
	}
	return web.ToGo(received), nil
}

func (l *line) trade(array js.Value) (js.Value, error) {
	l.port.Call("postMessage", array, []any{array.Get("buffer")})
	select {
	case <-l.lost:
	case received := <-l.inbox:
		if !received.IsNull() {
			return received, nil
		}
	}
	return js.Null(), trainer.ErrLineClosed
}

func eachPiece(array js.Value, pieces [][]byte, visit func(place js.Value, piece []byte)) {
	from := 0
	for _, piece := range pieces {
		visit(array.Call("subarray", from), piece)
		from += len(piece)
	}
}

func (l *line) Close() {
	l.port.Call("postMessage", nil)
	l.port.Set("onmessage", nil)
	l.port.Call("close")
	l.listener.Release()
}
