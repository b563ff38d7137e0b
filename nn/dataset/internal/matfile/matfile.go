// Package matfile walks the variables of a MATLAB v5 file, which is what MATLAB's
// save -v6 and -v7 write, and scipy.io.savemat. It holds none of the file.
//
// It may import ndarray.
package matfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

const (
	headerSize = 128
	// bestDeflate is the most that a compressed byte can stand for.
	bestDeflate  = 1032
	maxVariables = 2000 // with the fields of structs
	maxDepth     = 8
)

// A file is a list of data elements, each a tag of type and size, and then that many bytes.
const (
	typeMatrix     = 14
	typeCompressed = 15
)

// Recognise reports whether these first bytes are those of a MATLAB file of any version.
func Recognise(head []byte) bool {
	return byteOrder(head) != nil || bytes.HasPrefix(head, []byte("MATLAB 5.0 MAT-file")) || isV4(head) || isHDF5(head)
}

func byteOrder(head []byte) binary.ByteOrder {
	if len(head) >= headerSize {
		switch string(head[headerSize-4 : headerSize]) {
		case "\x00\x01IM":
			return binary.LittleEndian
		case "\x01\x00MI":
			return binary.BigEndian
		}
	}
	return nil
}

func isHDF5(head []byte) bool {
	return bytes.HasPrefix(head, []byte("MATLAB 7.3")) || bytes.HasPrefix(head, []byte("\x89HDF"))
}

// isV4 looks for a type, rows, columns, a flag for complex numbers, and a name with its length.
func isV4(head []byte) bool {
	fits := func(order binary.ByteOrder, firstType uint32) bool {
		name := int64(order.Uint32(head[16:]))
		return order.Uint32(head)-firstType <= 52 && order.Uint32(head[12:]) <= 1 &&
			name > 1 && int64(bytes.IndexByte(head[20:], 0)) == name-1
	}
	return len(head) > 20 && (fits(binary.LittleEndian, 0) || fits(binary.BigEndian, 1000))
}

// Error is a fault at a place in the file.
type Error struct {
	Variable string // empty if the fault comes before its name
	Offset   int64  // of the variable, or of the outermost struct that holds it
	Err      error
}

// Place names the variable and its byte.
func (e *Error) Place() string {
	if e.Variable == "" {
		return fmt.Sprintf("byte %d", e.Offset)
	}
	return fmt.Sprintf("variable %s at byte %d", e.Variable, e.Offset)
}

func (e *Error) Error() string { return e.Place() + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

type walker struct {
	order   binary.ByteOrder
	inflate func(io.Reader) (io.ReadCloser, error)
	visit   func(*ndarray.Array) error
	seen    int
	name    string // of the latest variable
}

// Walk passes each variable of a file of that size to visit, and each field of a struct under a
// name such as "dataset.train.images". The size may be too large, if it is not known. Inflate opens
// a zlib stream. A large variable that visit leaves unread is not inflated, nor read if r can seek.
func Walk(r io.Reader, size int64, inflate func(io.Reader) (io.ReadCloser, error), visit func(*ndarray.Array) error) error {
	file := &io.LimitedReader{R: r, N: size}
	head := make([]byte, headerSize)
	_, err := io.ReadFull(file, head)
	w := &walker{order: byteOrder(head), inflate: inflate, visit: visit}
	switch {
	case isHDF5(head):
		return errors.New("this is an HDF5 file, such as MATLAB v7.3, which cannot be read; save it again with save(name, '-v7') in MATLAB, or numpy.savez in Python")
	case w.order == nil && isV4(head):
		return errors.New("this is a MATLAB v4 file, which cannot be read; save it again with save(name, '-v7')")
	case err != nil:
		return err
	case w.order == nil:
		return errors.New("the MATLAB header is damaged: bytes 124 to 127 give no version and byte order")
	}
	for file.N > 0 {
		offset := size - file.N
		w.name = ""
		if err := w.variable(file); errors.Is(err, io.EOF) && offset == size-file.N {
			break
		} else if err != nil {
			return &Error{w.name, offset, err}
		}
	}
	return nil
}

func (w *walker) variable(file *io.LimitedReader) error {
	stored, err := w.next(file)
	if err != nil {
		return err
	}
	if stored.dataType == typeCompressed {
		err = w.compressed(stored)
	} else {
		err = w.matrix(stored, "", 0)
	}
	if err != nil {
		return err
	}
	return stored.skip()
}

func (w *walker) compressed(stored *element) error {
	inflated, err := w.inflate(bufio.NewReaderSize(stored.body, 1<<16))
	if err != nil {
		return err
	}
	defer inflated.Close()
	inner, err := w.next(&io.LimitedReader{R: inflated, N: int64(stored.size) * bestDeflate})
	if err != nil {
		return err
	}
	if err := w.matrix(inner, "", 0); err != nil || inner.body.N > 1<<16 {
		return err
	}
	if err := inner.skip(); err != nil {
		return err
	}
	// The checksum is verified at the end of the stream.
	if _, err = io.CopyN(io.Discard, inflated, 8); err == nil {
		return errors.New("the compressed data is longer than its header says")
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
