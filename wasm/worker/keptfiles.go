//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

// Files that came together are stored as one Blob, which the browser copies, so that they may then
// move on the disk. It begins with their list as JSON, which for a folder can be long.
type (
	filesHeader struct{ ListBytes int }
	listedFile  struct {
		Name string
		Size int64
	}
)

// keepFiles stores a question's drop under the key that it names. It runs beside the trainer, which need not wait for the disk.
func keepFiles(question *message.Question, drop any) {
	answer := message.Event{Kind: message.Answer, Question: question.ID}
	var key string
	err := json.Unmarshal(question.Body, &key)
	if pairs, ok := drop.(js.Value); ok && err == nil {
		err = putFiles(key, pairs)
	}
	if err != nil {
		answer.Error = err.Error()
	}
	send(answer)
}

func putFiles(key string, pairs js.Value) error {
	list, parts := make([]listedFile, pairs.Length()), make([]any, 1+pairs.Length())
	for i := range list {
		pair := pairs.Index(i)
		file := pair.Index(1)
		list[i], parts[1+i] = listedFile{pair.Index(0).String(), int64(file.Get("size").Float())}, file
	}
	text, err := json.Marshal(list)
	if err != nil {
		return err
	}
	parts[0] = web.ToJS(text)
	return putBlob(key, filesHeader{len(text)}, js.Global().Get("Blob").New(parts))
}

// keptFiles lists stored files. If they are lost, it gives one that says so when it is opened.
func keptFiles(key string) (files []dataset.File) {
	var header filesHeader
	var list []listedFile
	blob, err := getBlob(key, &header)
	if err == nil {
		err = json.NewDecoder(web.NewReader(blob.Call("slice", 0, header.ListBytes).Call("stream"))).Decode(&list)
	}
	if err != nil {
		return []dataset.File{{Name: "your data", Size: 1, Open: func() (dataset.Content, error) {
			return nil, fmt.Errorf("%w; open the files again", err)
		}}}
	}
	start := int64(header.ListBytes)
	for _, file := range list {
		files = append(files, fileOf(file.Name, blob.Call("slice", start, start+file.Size)))
		start += file.Size
	}
	return files
}
