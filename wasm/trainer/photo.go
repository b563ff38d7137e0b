package trainer

import (
	"bytes"
	"errors"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/photo"
)

// DecodePicture decodes a picture file. The worker's main sets it to the browser's decoder.
var DecodePicture func(file []byte) (*photo.Picture, error)

// reserveMemory grows the heap in one step to what a photo needs, as a browser is slow over each step.
var reserveMemory = sync.OnceFunc(func() {
	runtime.KeepAlive(make([]byte, 64<<20))
	runtime.GC()
})

// readPhoto answers with the rows of a picture. The payload is a model file, whose length
// is the question, and then the picture file. It has a worker to itself, so it never breathes.
func readPhoto(_ *Trainer, q *question) (any, []byte, error) {
	payload := q.payload
	defer debug.SetGCPercent(debug.SetGCPercent(200)) // the heap is small here, and the worker's setting is for a large one
	reserveMemory()
	var modelBytes int
	if q.decode(&modelBytes) != nil || modelBytes < 0 || modelBytes > len(payload) {
		return nil, nil, errors.New("the question has no model")
	}
	model, err := modelfile.Read(bytes.NewReader(payload[:modelBytes]))
	if err != nil {
		return nil, nil, err
	}
	picture, err := DecodePicture(payload[modelBytes:])
	if err != nil {
		return nil, nil, err
	}
	return photo.Read(picture, model), nil, nil
}
