package dataset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// readLabels reads text with one label a row: alone, beside an index, or as a single 1 among zeros.
func (o *opening) readLabels(in *input) error {
	if slices.Contains(nameWords(path.Base(in.name)), "submission") {
		o.note("%s was skipped, as a submission holds guesses, not labels.", in.name)
		return nil
	}
	rows := labelRows{part: part{name: in.name, labels: &labelList{}}}
	err := withLines(in, func(text *lines) error { return text.eachLine(rows.add) })
	if !rows.sure && !mayHoldLabels(in.name) {
		return errNoTable // short lines of prose
	}
	if err != nil {
		return err
	}
	return o.add(&rows.part)
}

func mayHoldLabels(name string) bool {
	return slices.ContainsFunc(nameWords(path.Base(name)), func(word string) bool { return isLabelName(word) || word == "csv" })
}

type labelRows struct {
	part
	sure    bool // a number or a header showed that this is a table
	headed  bool
	indexes []string // the first few, which must differ
	columns int
	column  int // of the label, counted from the last
}

func (r *labelRows) add(line []byte) error {
	separator := findSeparator(string(line))
	cells := splitCells(nil, string(line), separator)
	if separator == ' ' && countNumbers(cells) == 0 || len(cells) == 0 {
		cells = []string{unquote(string(line))} // a name may have spaces
	}
	last := cells[len(cells)-1]
	_, isNumber := parseNumber(last)
	if column := slices.IndexFunc(cells, isLabelName); r.mayBeHeader(cells) && (column >= 0 || cells[0] == "") {
		*r = labelRows{part: part{name: r.name, labels: &labelList{}}, sure: true, headed: true, columns: len(cells)}
		if column >= 0 {
			r.column = len(cells) - 1 - column
		}
		return nil
	}
	if r.labels.len() == 0 && !r.headed && len(cells) == 1 && isIndexName(last) {
		return errors.New("the only column is an index, so there are no labels")
	}
	isLetter := func(name string) bool { return len(name) == 1 }
	if isNumber && !r.sure && r.labels.len() <= maxTitleRows && !slices.ContainsFunc(r.labels.names, isLetter) {
		*r.labels, r.sure, r.columns, r.indexes = labelList{}, true, 0, nil // what came before was titles
	}
	if r.columns == 0 {
		// The pandas library names a nameless column 0.
		r.columns, r.mayBeTitle = len(cells), last == "0" && len(cells) == 1 || !isNumber
	}
	switch {
	case len(cells) != r.columns && !r.sure && r.labels.len() < maxTitleRows:
		*r.labels, r.columns = labelList{}, len(cells)
	case len(cells) != r.columns:
		return fmt.Errorf("the row has %d values, but the first has %d", len(cells), r.columns)
	case len(cells) >= minColumns:
		hot, ok := hotCell(cells)
		if !ok {
			return errors.New("the row is not a single 1 among zeros, as the first is")
		}
		return r.labels.addNumber(float64(hot))
	case len(cells) > 1 && !r.headed && r.labels.len() < MaxClasses+1:
		if slices.Contains(r.indexes, cells[0]) {
			return errors.New(`the first column is no index, so it is unclear which is the label; add a header that names it "label"`)
		}
		r.indexes = append(r.indexes, cells[0])
	}
	return r.labels.addName(cells[len(cells)-1-r.column])
}

// mayBeHeader holds for the first row, and for one below titles, which have another shape.
func (r *labelRows) mayBeHeader(cells []string) bool {
	return !r.headed && (r.labels.len() == 0 || r.labels.len() <= maxTitleRows && len(cells) != r.columns)
}

// hotCell returns the place of the 1, if all other cells are 0.
func hotCell(cells []string) (hot int, ok bool) {
	ones := 0
	for i, cell := range cells {
		switch value, isNumber := parseNumber(cell); {
		case !isNumber || value != 0 && value != 1:
			return 0, false
		case value == 1:
			hot, ones = i, ones+1
		}
	}
	return hot, ones == 1
}

// readMapping reads EMNIST's lines of a label and the codes of its characters, of which the first names the class.
func (o *opening) readMapping(text *lines) error {
	if o.mapping != nil {
		return errors.New("there is another mapping file; open one EMNIST data set at a time")
	}
	o.mapping = map[string]string{}
	return text.eachLine(func(line []byte) error {
		fields := append(strings.Fields(string(line)), "", "")
		label, labelErr := strconv.ParseUint(fields[0], 10, 8)
		code, codeErr := strconv.ParseUint(fields[1], 10, 16)
		if labelErr != nil || codeErr != nil || !unicode.IsGraphic(rune(code)) {
			return errors.New("the line is not a label and the code of a character, such as 10 65")
		}
		o.mapping[strconv.FormatUint(label, 10)] = string(rune(code))
		return nil
	})
}
