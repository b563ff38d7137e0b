package matfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// element is a data element whose tag has been read.
type element struct {
	dataType, size uint32
	body           *io.LimitedReader
	parent         *io.LimitedReader
	padding        int64 // up to a multiple of 8 bytes
}

// next reads a tag. If the high half of its first word is not 0, then
// that is the size, and the second word is the body.
func (w *walker) next(parent *io.LimitedReader) (*element, error) {
	tag := make([]byte, 8)
	if _, err := io.ReadFull(parent, tag); err != nil {
		return nil, err
	}
	e := &element{dataType: w.order.Uint32(tag), size: w.order.Uint32(tag[4:]), parent: parent}
	if small := e.dataType >> 16; small > 4 {
		return nil, fmt.Errorf("the file is damaged: % x is not the tag of a data element", tag)
	} else if small > 0 {
		e.dataType, e.size = e.dataType&0xffff, small
		e.body = &io.LimitedReader{R: bytes.NewReader(tag[4:]), N: int64(small)}
		return e, nil
	}
	if int64(e.size) > parent.N {
		return nil, fmt.Errorf("the header claims %d bytes, and at most %d follow: %w", e.size, parent.N, io.ErrUnexpectedEOF)
	}
	e.body = &io.LimitedReader{R: parent, N: int64(e.size)}
	if e.dataType != typeCompressed {
		e.padding = int64(-e.size % 8)
	}
	return e, nil
}

// skip moves past what is left of the element.
func (e *element) skip() error {
	if file, ok := e.parent.R.(io.Seeker); ok && e.body.R == e.parent {
		rest := min(e.body.N+e.padding, e.parent.N)
		e.parent.N -= rest
		_, err := file.Seek(rest, io.SeekCurrent)
		return err
	}
	if _, err := io.CopyN(io.Discard, e.body, e.body.N); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, e.parent, min(e.padding, e.parent.N))
	if errors.Is(err, io.EOF) {
		return nil // not every writer pads the last element
	}
	return err
}

// short reads the whole of an element that describes a variable.
func (w *walker) short(parent *io.LimitedReader, what string, least, most uint32) ([]byte, error) {
	e, err := w.next(parent)
	if err != nil {
		return nil, err
	}
	if e.size < least || e.size > most {
		return nil, fmt.Errorf("the file is damaged: it gives %d bytes to the %s", e.size, what)
	}
	body := make([]byte, e.size)
	if _, err := io.ReadFull(e.body, body); err != nil {
		return nil, err
	}
	return body, e.skip()
}
