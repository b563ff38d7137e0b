package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"

	"github.com/inkling/inkling/internal/mnist"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/wasm/message"
)

// addMNIST adds the two CSV files. Compressing them is slow and MNIST never changes,
// so later builds go by the description left in the file record.
func addMNIST(site *site, record string) (message.Source, error) {
	var source message.Source
	if text, err := os.ReadFile(record); err == nil && json.Unmarshal(text, &source) == nil &&
		source.DownloadBytes > 0 && site.keep(source.Train.URL) && site.keep(source.Test.URL) {
		return source, nil
	}
	train, test, err := mnist.Load()
	if err != nil {
		return source, err
	}
	source = message.Source{}
	add := func(name, title string, set *dataset.Set) (message.File, error) {
		var text, packed bytes.Buffer
		if err := dataset.WriteCSV(&text, set); err != nil {
			return message.File{}, err
		}
		packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		if err != nil {
			return message.File{}, err
		}
		_, err = packer.Write(text.Bytes())
		if err = errors.Join(err, packer.Close()); err != nil {
			return message.File{}, err
		}
		source.DownloadBytes += packed.Len()
		return message.File{Name: title, URL: site.add(name, packed.Bytes()), Samples: set.Len(), TextBytes: text.Len()}, nil
	}
	if source.Train, err = add("mnist_train.csv.gz", train.Name, train); err != nil {
		return source, err
	}
	if source.Test, err = add("mnist_test.csv.gz", test.Name, test); err != nil {
		return source, err
	}
	text, err := json.Marshal(source)
	if err != nil {
		return source, err
	}
	return source, writeWhole(record, text)
}
