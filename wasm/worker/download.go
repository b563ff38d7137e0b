//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"
	"time"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

const patience = 30 * time.Second // with no byte arriving

var (
	errCutOff  = errors.New("the download was cut off or damaged")
	errStalled = errors.New("the server stopped sending")
)

// load fetches MNIST: from the parsed copy where there is one, else from the network.
func load(source message.Source, fresh bool, progress func(float64)) (train, test *dataset.Set, err error) {
	files := [...]message.File{source.Train, source.Test}
	var sets [len(files)]*dataset.Set
	var downloaded []int
	done, total := 0, float64(source.Train.TextBytes+source.Test.TextBytes)
	for i, file := range files {
		set, err := recall(file)
		if err != nil {
			set, err = download(file, fresh, func(read int) { progress(float64(done+read) / total) })
			downloaded = append(downloaded, i)
		}
		if err != nil {
			return nil, nil, err
		}
		sets[i], set.Digits = set, true
		done += file.TextBytes
	}
	const untilThePageIsTold = 50 * time.Millisecond
	time.AfterFunc(untilThePageIsTold, func() {
		for _, i := range downloaded {
			_ = remember(files[i], sets[i]) // without a copy, the next visit downloads again
		}
	})
	return sets[0], sets[1], nil
}

func download(file message.File, fresh bool, progress func(read int)) (*dataset.Set, error) {
	request := js.Global().Get("AbortController").New()
	text := &wholeFile{size: file.TextBytes, progress: progress}
	text.watchdog = time.AfterFunc(patience, func() { request.Call("abort") })
	defer text.watchdog.Stop()

	options := web.Object{"signal": request.Get("signal")}
	if fresh {
		options["cache"] = "reload"
	}
	set, err := text.fetchAndParse(file, options)
	if err != nil {
		if request.Get("signal").Get("aborted").Bool() {
			err = errStalled
		}
		request.Call("abort")
	}
	return set, err
}

// wholeFile passes text through, and ends in an error unless it had exactly the expected size.
type wholeFile struct {
	text       io.Reader
	size, read int
	progress   func(read int)
	watchdog   *time.Timer
	reported   int
}

func (w *wholeFile) fetchAndParse(file message.File, options web.Object) (*dataset.Set, error) {
	body, err := web.Fetch(file.URL, options)
	if err != nil {
		return nil, err
	}
	if w.text, err = gunzip(body); err != nil {
		return nil, errCutOff
	}
	set, err := dataset.ReadCSV(file.Name, w, dataset.CSVOptions{Samples: file.Samples})
	if err != nil {
		return nil, errCutOff // the build wrote this file, so a row that does not parse was hurt on the way
	}
	return set, nil
}

func (w *wholeFile) Read(p []byte) (int, error) {
	const reportBytes = 1 << 18 // reading the clock is a call into JavaScript
	n, err := w.text.Read(p)
	w.read += n
	if w.read > w.size || (err != nil && w.read < w.size) {
		return 0, errCutOff
	}
	if w.read-w.reported >= reportBytes {
		w.reported = w.read
		w.watchdog.Reset(patience)
		w.progress(w.read)
	}
	return n, err
}

// gunzip has the browser inflate the body, unless it already did because the host sent Content-Encoding.
func gunzip(body js.Value) (io.Reader, error) {
	const gzipFirstByte = 0x1f
	branches := body.Call("tee")
	peek, stream := web.NewReader(branches.Index(0)), branches.Index(1)
	var first [1]byte
	_, err := io.ReadFull(peek, first[:])
	peek.Cancel()
	if err != nil {
		return nil, err
	}
	if first[0] == gzipFirstByte {
		stream = stream.Call("pipeThrough", js.Global().Get("TransformStream").New(web.Object{"transform": cutSmall})).
			Call("pipeThrough", js.Global().Get("DecompressionStream").New("gzip"))
		return inflatedReader(stream), nil
	}
	return web.NewReader(stream), nil
}

// cutSmall passes a chunk on in pieces. The browser inflates a whole chunk at once,
// and on a fast line one chunk can be most of the file.
var cutSmall = js.FuncOf(func(_ js.Value, args []js.Value) any {
	const pieceBytes = 1 << 16
	chunk, controller := args[0], args[1]
	for from, size := 0, chunk.Length(); from < size; from += pieceBytes {
		controller.Call("enqueue", chunk.Call("subarray", from, from+pieceBytes))
	}
	return nil
})
