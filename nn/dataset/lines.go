package dataset

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLines stops endless blank lines, and leaves room for three after every sample.
const maxLines = 4*MaxSamples + 100

// lines reads text whose lines end in LF, CRLF or CR.
type lines struct {
	buffer  *bufio.Reader
	number  int  // of the line last read, from 1
	unended bool // the input stopped within that line
}

func newLines(r io.Reader) *lines {
	text := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return &lines{buffer: bufio.NewReaderSize(text, maxLine+2)}
}

// next returns the next line without its ending, valid until the next read.
// After the last line it returns io.EOF.
func (l *lines) next() ([]byte, error) {
	if l.number >= maxLines {
		return nil, fmt.Errorf("the file is %w of 4 million lines", ErrLimit)
	}
	for size := 4096; ; size = min(2*size, maxLine+2) {
		ahead, err := peek(l.buffer, size)
		if err != nil {
			return nil, err
		}
		atEnd := len(ahead) < size
		end := bytes.IndexAny(ahead, "\r\n")
		switch {
		case len(ahead) == 0:
			return nil, io.EOF
		case end < 0 && atEnd:
			l.skipLine(ahead, len(ahead))
			l.unended = true
			return ahead, nil
		case end >= 0 && (atEnd || end+1 < size): // a CR may be half of CRLF
			l.skipLine(ahead, end)
			return ahead[:end], nil
		case size > maxLine:
			return nil, &FileError{Line: l.number + 1, Err: errLineTooLong}
		}
	}
}

// skipLine moves past the line ahead[:end] and its ending.
func (l *lines) skipLine(ahead []byte, end int) {
	length := min(end+1, len(ahead))
	if length < len(ahead) && ahead[end] == '\r' && ahead[length] == '\n' {
		length++
	}
	_, _ = l.buffer.Discard(length) // cannot fail: the bytes are buffered
	l.number++
}

// fault places err in the line last read, at a cell if column is not 0.
func (l *lines) fault(column int, err error) error {
	return &FileError{Line: l.number, Column: column, Err: err}
}
