package dataset

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

var csvFormat = format{"CSV", func(head []byte) bool { _, ok := textOf(head); return ok }, readDelimited}

// readDelimited reads text that holds pictures, or labels alone, or EMNIST's names for them.
func readDelimited(o *opening, in *input) error {
	words := nameWords(in.name)
	if slices.Contains(words, "mapping") && slices.Contains(words, "emnist") {
		return withLines(in, o.readMapping)
	}
	if len(in.head) == 0 && mayHoldLabels(in.name) {
		return errors.New("the file is empty") // a failed export, which must not pass for a file without data
	}
	return withLines(in, func(text *lines) error {
		top, err := readTop(text)
		if errors.Is(err, errNarrow) || err == nil && top.isOneHot() && o.totalBytes != in.size {
			return o.readLabels(in)
		}
		if err != nil {
			return err
		}
		t := top.table(in, text)
		t.count = func() (int, error) { return countLines(in, top.above, max(t.columns-maxExtras, 1)) }
		return top.place(o.addTable(t))
	})
}

// table describes the rows below the top, at which text stands.
func (top csvTop) table(in *input, text *lines) table {
	t := table{name: in.name, columns: len(top.first), header: top.header}
	// The estimate has a margin, as rows differ in length, most of all if they are sorted by label.
	ahead, _ := text.ahead(int(min(in.size, 1<<16))) // a fault comes again when the rows are read
	if rows := max(bytes.Count(ahead, []byte("\n")), bytes.Count(ahead, []byte("\r"))); len(ahead) > 0 {
		likely := float64(in.size) / float64(len(ahead)) * float64(rows+1)
		t.likely = int(min(likely*9/8, float64(in.size)/float64(2*t.columns)+1, MaxSamples+1))
	}
	t.feed = func(g *grid) error {
		read := func(text *lines) error {
			for text.number < top.above {
				if _, err := text.next(); err != nil {
					return err
				}
			}
			return (&csvRows{text: text, separator: top.separator, grid: g}).readAll()
		}
		if text.number == top.above {
			return read(text)
		}
		return withLines(in, read)
	}
	return t
}

// CSVOptions is what the caller knows about a CSV file in advance.
type CSVOptions struct {
	// Samples, unless 0, is the number of samples. The pixels are then
	// allocated once, and any other number is an error.
	Samples int
}

// ReadCSV reads what [WriteCSV] writes, in one pass over a stream and with nothing guessed: each row
// is a label and a square picture from 0 to 255. For other files, use [Open]. Errors are of type *FileError.
func ReadCSV(name string, r io.Reader, options CSVOptions) (*Set, error) {
	o := &opening{options: Options{Corrections: Corrections{settingLabelColumn: "first"}}}
	text := newLines(r)
	top, err := readTop(text)
	if err != nil {
		return nil, inFile(name, err)
	}
	t := top.table(&input{name: name}, text)
	t.samples, t.finished = max(options.Samples, 0), true
	p, err := o.readTable(t)
	if err == nil && (p.grid.extras != 1 || !p.grid.whole) {
		err = errors.New("the rows are not a label and then whole numbers from 0 to 255")
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	return p.set(), nil
}
