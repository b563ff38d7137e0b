package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const (
	maxTitleRows = 20
	minColumns   = 2 * 2
)

var (
	errNoTable = fmt.Errorf("%w: expected rows of pixels, or lines of %s", errNoSamples, strokeLineForm)
	errNarrow  = fmt.Errorf("%w: the rows are too short for pictures", errNoSamples)
)

// csvTop is what the top of delimited text says about its rows.
type csvTop struct {
	separator byte
	header    []string // nil if there is none
	first     []string // the first sample
	above     int      // the lines above that
}

// readTop reads the titles and the header, and stops before the first sample.
// If all rows that it sees are short, it returns errNarrow.
func readTop(text *lines) (top csvTop, err error) {
	headerLine, shortRow := 0, 0
	narrow := true
	for titles := 0; titles <= maxTitleRows; {
		line, err := text.peek()
		if errors.Is(err, io.EOF) {
			narrow = narrow && titles > 0
			break
		}
		if err != nil {
			return top, err
		}
		if bytes.HasPrefix(line, []byte(`{"`)) && bytes.Contains(line, []byte(`"strokes"`)) {
			return top, &FileError{Line: text.number + 1, Err: errors.New("a stroke file may have nothing above its first drawing")}
		}
		top.separator, top.above = findSeparator(string(line)), text.number
		top.first = splitCells(nil, string(line), top.separator)
		if len(top.first) >= minColumns && isSample(top.first) {
			if shortRow > 0 {
				return top, &FileError{Line: shortRow, Err: fmt.Errorf("the row has too few values; those below have %d", len(top.first))}
			}
			if top.header, err = fitHeader(top.header, len(top.first)); err != nil {
				return top, &FileError{Line: headerLine, Err: err}
			}
			return top, nil
		}
		text.skipLine(len(line))
		if isFiller(line) {
			if err := text.countBlank(line); err != nil {
				return top, err
			}
			continue
		}
		if len(top.first) >= len(top.header) {
			top.header, headerLine = top.first, text.number
		}
		if len(top.first) < minColumns && countNumbers(top.first) == len(top.first) {
			shortRow = text.number
		}
		narrow = len(top.first) < minColumns
		titles++
	}
	if narrow {
		return top, errNarrow
	}
	return top, errNoTable
}

func countNumbers(cells []string) (numbers int) {
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok {
			numbers++
		}
	}
	return numbers
}

// isSample tells data from titles and headers. A damaged row must count as
// data, so that it is reported and not skipped.
func isSample(cells []string) bool {
	return 2*countNumbers(cells) > len(cells) && !isNumberedHeader(cells)
}

// isNumberedHeader recognises "label,0,1,2,..." and the ",0,1,2,..." of pandas,
// in which a label that was joined on may be named 0.
func isNumberedHeader(cells []string) bool {
	longest, run := 0, 0
	previous := -2
	for _, cell := range cells {
		number, err := strconv.Atoi(cell)
		if err != nil {
			number, run = -2, 0
		} else if run++; number != previous+1 {
			run = 1
		}
		longest, previous = max(longest, run), number
	}
	named := isLabelName(cells[0]) || isIndexName(cells[0]) || isLabelName(cells[len(cells)-1])
	return longest >= len(cells)-maxExtras && (longest >= 16 || named && longest >= minColumns)
}

// fitHeader holds the widest row above the data against the data's columns. A mere title gives nil.
func fitHeader(header []string, columns int) ([]string, error) {
	if len(header) == columns+1 && header[0] == "#" { // NumPy's mark, set off by the separator
		header = header[1:]
	}
	switch {
	case len(header) == columns:
		return header, nil
	case len(header) == columns-1 && picturesFit(len(header)) && slices.ContainsFunc(header, isLabelName):
		return append([]string{""}, header...), nil // R gives its row names no heading
	case len(header) == columns-1 && picturesFit(len(header)), len(header) < 16, !strings.ContainsAny(header[len(header)/2], "0123456789"):
		return nil, nil
	}
	return nil, fmt.Errorf("the header has %d columns, but the first row has %d", len(header), columns)
}

// place puts an error about the size of the rows in the first of them.
func (top csvTop) place(err error) error {
	var fault *FileError
	if errors.As(err, &fault) && fault.Setting == settingSize {
		fault.Line = top.above + 1
	}
	return err
}

// isOneHot reports whether the first row is a single 1 among zeros, as a label may be and no picture is.
func (top csvTop) isOneHot() bool {
	_, ok := hotCell(top.first)
	return ok && len(top.first) <= usualClasses
}
