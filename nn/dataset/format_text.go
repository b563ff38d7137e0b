package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLines = 4*MaxSamples + 100 // room for three blank lines after every sample
	maxBlank = 256 << 20          // bytes in blank lines, of which a spreadsheet may save a million

	// padding follows the buffered text. It is line ends, so that scanners stop there, and may read whole words.
	padding = 64
)

// lines reads text whose lines end in LF, CRLF or CR.
type lines struct {
	source     io.Reader
	buffer     []byte
	start, end int   // of the unread text
	err        error // that follows the buffered text
	number     int   // of the line last read, from 1
	blank      int   // bytes
}

func newLines(r io.Reader) *lines {
	const readBytes = 1 << 16 // the decoder asks for 4 kB at a time, and in a browser each read is a call into JavaScript
	return &lines{source: transform.NewReader(bufio.NewReaderSize(r, readBytes), unicode.BOMOverride(transform.Nop))}
}

// textOf returns the start of a file as UTF-8, or false if it is not text.
func textOf(head []byte) ([]byte, bool) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head) // it may end within a character
	return bytes.TrimSpace(text), !bytes.ContainsFunc(text, func(r rune) bool { return r < '\t' })
}

// ahead returns the unread text: that many bytes or more, unless it ends sooner. Its capacity includes the padding.
func (l *lines) ahead(size int) ([]byte, error) {
	if l.end-l.start < size && l.err == nil {
		l.refill(size)
	}
	if l.end-l.start < size && !errors.Is(l.err, io.EOF) {
		return nil, l.err
	}
	if l.start == l.end {
		return nil, io.EOF
	}
	if l.number >= maxLines {
		return nil, fmt.Errorf("the file is %w of 4 million lines", ErrLimit)
	}
	return l.buffer[l.start : l.end : l.end+padding], nil
}

func (l *lines) refill(size int) {
	unread := l.buffer[l.start:l.end]
	if room := 8*size + padding; len(l.buffer) < room {
		l.buffer = make([]byte, room)
	}
	l.start, l.end = 0, copy(l.buffer, unread)
	for full := len(l.buffer) - padding; l.end < full && l.err == nil; {
		var n int
		n, l.err = l.source.Read(l.buffer[l.end:full])
		l.end += n
	}
	for i := range padding {
		l.buffer[l.end+i] = '\n'
	}
}

// peek returns the next line without its ending, valid until the next read. After the last it returns io.EOF.
func (l *lines) peek() ([]byte, error) {
	for size := 4096; ; size *= 4 {
		text, err := l.ahead(size + 2) // a CR may be half of CRLF
		if err != nil {
			return nil, err
		}
		line := text[:min(len(text), size+1)]
		if end := lineEnd(line); end <= size {
			return line[:end], nil
		}
		if size >= maxLine {
			return nil, &FileError{Line: l.number + 1, Err: errLineTooLong}
		}
	}
}

func lineEnd(text []byte) int {
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// next is peek, and moves past the line.
func (l *lines) next() ([]byte, error) {
	line, err := l.peek()
	if err == nil {
		l.skipLine(len(line))
	}
	return line, err
}

// nextFilled is next, less the lines that hold only filler.
func (l *lines) nextFilled() ([]byte, error) {
	for {
		line, err := l.next()
		if err != nil || !isFiller(line) {
			return line, err
		}
		if err := l.countBlank(line); err != nil {
			return nil, err
		}
	}
}

// isFiller reports whether text has nothing but separators and empty cells.
func isFiller(text []byte) bool { return len(bytes.TrimLeft(text, " \t,;\"\x1a")) == 0 }

func (l *lines) countBlank(line []byte) error {
	if l.blank += len(line); l.blank > maxBlank {
		return fmt.Errorf("the blank lines are %w of 256 MiB", ErrLimit)
	}
	return nil
}

// skipLine moves past a line of that length and its ending.
func (l *lines) skipLine(length int) {
	l.start += length
	if l.start+1 < l.end && l.buffer[l.start] == '\r' && l.buffer[l.start+1] == '\n' {
		l.start++
	}
	l.start = min(l.start+1, l.end)
	l.number++
}

// fault places err in the line last read, at a cell if column is not 0.
func (l *lines) fault(column int, err error) error {
	return &FileError{Line: l.number, Column: column, Err: err}
}

// withLines runs read on the input's text, from its start.
func withLines(in *input, read func(*lines) error) error {
	stream, err := in.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	return read(newLines(stream))
}

// eachLine passes every line that is not blank to use, and places its error in that line.
func (l *lines) eachLine(use func(line []byte) error) error {
	for {
		line, err := l.nextFilled()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := use(line); err != nil {
			return l.fault(0, err)
		}
	}
}

// countLines counts the input's lines that are not blank, less those above the data.
// It stops once they are too many for pictures of that size.
func countLines(in *input, above, size int) (count int, err error) {
	err = withLines(in, func(text *lines) error {
		return text.eachLine(func([]byte) error {
			if text.number > above {
				count++
			}
			return checkAmount(count, int64(count)*int64(size))
		})
	})
	return count, err
}
