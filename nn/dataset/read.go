package dataset

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
)

// Read reads a CSV or stroke file, plain or gzipped, telling them apart by
// content. The name is for messages. Errors are of type *FileError.
//
// IDX data comes as two files: use ReadIDX or ReadFile.
func Read(name string, r io.Reader) (*Set, error) {
	source, err := open(r)
	if err != nil {
		return nil, inFile(name, err)
	}
	if isIDX(source.head) {
		return nil, inFile(name, errors.New("IDX data is a pair of files, images and labels, and both are needed"))
	}
	set, err := readText(name, source, nil)
	return set, inFile(name, err)
}

func readText(name string, source *source, visit func(Drawn)) (*Set, error) {
	text := newLines(source)
	head, err := peek(text.buffer, headSize)
	if err != nil {
		return nil, err
	}
	head = bytes.TrimSpace(head)
	switch {
	case bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("this is not a CSV, IDX or stroke file")
	case bytes.HasPrefix(head, []byte("{")):
		return readStrokes(name, text, visit)
	case bytes.HasPrefix(head, []byte("[")) && bytes.HasPrefix(bytes.TrimSpace(head[1:]), []byte("{")):
		return nil, errors.New("this is a JSON array, but a stroke file has one object a line with nothing around them")
	default:
		return readCSV(name, text, CSVOptions{})
	}
}

// headSize is how much of a file is looked at to tell its format.
const headSize = 512

// source is a file's content, with any gzip layer removed.
type source struct {
	io.Reader
	head []byte // the first bytes, valid until the first Read
}

func open(r io.Reader) (*source, error) {
	const bufferSize = 1 << 16
	buffered := bufio.NewReaderSize(r, bufferSize)
	head, err := peek(buffered, headSize)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		return &source{buffered, head}, nil
	}
	inflated, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, err
	}
	buffered = bufio.NewReaderSize(inflated, bufferSize)
	head, err = peek(buffered, headSize)
	return &source{buffered, head}, err
}

// peek returns the next n bytes, or fewer at the end of the input.
func peek(r *bufio.Reader, n int) ([]byte, error) {
	ahead, err := r.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return ahead, err
}
