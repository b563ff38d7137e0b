package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/inkling/inkling/internal/publish"
	"github.com/inkling/inkling/internal/snapshot"
	"github.com/inkling/inkling/static"
	"github.com/inkling/inkling/wasm/message"
)

// bars is a small stand-in for MNIST, in which a bar's place gives its class.
type bars struct{ pixels, labels []byte }

const side = 28

func newBars(samples int, seed uint64) (b bars) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range samples {
		picture := make([]byte, side*side)
		for y := 4; y < side-4; y++ {
			picture[y*side+4+i%10*2] = byte(255 - random.IntN(100))
		}
		b.pixels, b.labels = append(b.pixels, picture...), append(b.labels, byte(i%10))
	}
	return b
}

func (b bars) csv(labelled bool) (text []byte) {
	for i, label := range b.labels {
		if labelled {
			text = fmt.Appendf(text, "%d,", label)
		}
		for _, pixel := range b.pixels[i*side*side:][:side*side] {
			text = fmt.Appendf(text, "%d,", pixel)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func idx(values []byte, shape ...int) []byte {
	header := []byte{0, 0, 8, byte(len(shape))}
	for _, size := range shape {
		header = binary.BigEndian.AppendUint32(header, uint32(size))
	}
	return gzipped(append(header, values...))
}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // a buffer cannot fail
	_ = packer.Close()
	return packed.Bytes()
}

// smallSite has the real starter, and a few bytes in place of every other file.
func smallSite() (fs.FS, error) {
	site := fstest.MapFS{}
	add := func(name string, content []byte) string {
		url := publish.HashedName(name, content)
		site[url] = &fstest.MapFile{Data: content}
		return url
	}
	file := add("file.txt", []byte("text"))
	front, err := publish.Front(message.Site{
		Starter: add("starter.safetensors", static.Starter()), Script: file, Worker: file, Style: file,
		Icons: message.Icons{Vector: file, Small: file, Large: file, Square: file},
		MNIST: message.Source{Train: message.File{URL: file}, Test: message.File{URL: file}},
	})
	for name, content := range front {
		site[name] = &fstest.MapFile{Data: content}
	}
	return site, err
}

// inFolderOfAReader moves to a new folder with the files that the manual's commands name.
func inFolderOfAReader(t *testing.T) *environment {
	t.Helper()
	t.Chdir(t.TempDir())
	train, test := newBars(200, 1), newBars(20, 2)
	picture := snapshot.Page{Width: 200, Height: 100, DigitHeight: 40, Rows: []string{"27"}}.Photo()
	var scan bytes.Buffer
	err := png.Encode(&scan, picture)
	files := fstest.MapFS{}
	for name, content := range map[string][]byte{
		"train.csv": train.csv(true), "test.csv": test.csv(false),
		"train-images-idx3-ubyte.gz": idx(train.pixels, len(train.labels), side, side),
		"train-labels-idx1-ubyte.gz": idx(train.labels, len(train.labels)),
		"t10k-images-idx3-ubyte.gz":  idx(test.pixels, len(test.labels), side, side),
		"t10k-labels-idx1-ubyte.gz":  idx(test.labels, len(test.labels)),
		"my-strokes.jsonl":           []byte(`{"label":7,"strokes":[[[0,0],[200,0],[50,300]]]}` + "\n"),
		"photo.jpg":                  snapshot.JPEG(picture, 1), "receipt.jpg": snapshot.JPEG(picture, 1), "scans/1.png": scan.Bytes(),
		"model.safetensors": static.Starter(), "mine.safetensors": static.Starter(),
		"network.json": []byte(`{"sizes":[4,2],"weights":[[[1,0,0,0],[0,0,0,1]]],"biases":[[[0],[0]]],"cost":"QuadraticCost"}`),
	} {
		files[name] = &fstest.MapFile{Data: content}
		if strings.Contains(name, "-ubyte") {
			files["fashion-mnist/"+name] = files[name]
		}
	}
	if err := errors.Join(err, os.CopyFS(".", files)); err != nil {
		t.Fatal(err)
	}
	trainText, testText := gzipped(train.csv(true)), gzipped(test.csv(true))
	env := testEnvironment(nil)
	env.site, env.starter = smallSite, static.Starter
	env.mnist = func() (train, test []byte, err error) { return trainText, testText, nil }
	return env
}
