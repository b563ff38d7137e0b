package dataset

import (
	"errors"
	"fmt"
	"io"
)

// ErrCutOff is wrapped by every error about a file that ends too early.
var ErrCutOff = errors.New("the file is cut off")

var errNoSamples = errors.New("there are no samples")

// FileError says where and why a file could not be read.
type FileError struct {
	File   string
	Line   int // from 1; 0 if no one line is at fault
	Column int // the cell, from 1; 0 if no one cell is at fault
	Err    error

	// Setting, unless empty, names the correction that would settle an ambiguous
	// file. Choices are its likely values, and nil if the value is free text.
	Setting string
	Choices []string
}

// ask returns the error for a file that needs a correction.
func ask(setting string, choices []string, format string, args ...any) error {
	return &FileError{Err: fmt.Errorf(format, args...), Setting: setting, Choices: choices}
}

func (e *FileError) Error() string {
	place := e.File
	if e.Line > 0 {
		place += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Column > 0 {
		place += fmt.Sprintf(", column %d", e.Column)
	}
	return place + ": " + e.Err.Error()
}

func (e *FileError) Unwrap() error { return e.Err }

// inFile turns err, unless it is nil, into a FileError of the named file.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	var placed *FileError
	if !errors.As(err, &placed) {
		placed = &FileError{Err: err}
	}
	if placed.File == "" {
		placed.File = name
	}
	if errors.Is(placed.Err, io.ErrUnexpectedEOF) || errors.Is(placed.Err, io.EOF) {
		placed.Err = ErrCutOff
	}
	return placed
}

// excerpt shortens a user's text to a length that suits a message.
func excerpt(text string) string {
	short := fmt.Sprintf("%.40s", text)
	if len(short) < len(text) {
		short += "…"
	}
	return short
}
