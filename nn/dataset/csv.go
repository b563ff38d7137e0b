package dataset

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// CSVOptions is what the caller knows about a CSV file in advance.
type CSVOptions struct {
	// Samples, unless 0, is the number of samples. The pixels are then
	// allocated once, and any other number is an error.
	Samples int
}

// ReadCSV reads delimited text, plain or gzipped, without holding it in memory.
// Each row is a label and then a square image, as whole numbers from 0 to 255.
// Title rows, a header and blank rows are skipped, and cells may be quoted and
// separated by commas, semicolons, tabs or spaces. Errors are of type *FileError.
func ReadCSV(name string, r io.Reader, options CSVOptions) (*Set, error) {
	source, err := open(r)
	if err != nil {
		return nil, inFile(name, err)
	}
	set, err := readCSV(name, newLines(source), options)
	return set, inFile(name, err)
}

type csvReader struct {
	text    *lines
	layout  csvLayout
	samples *builder
	cells   []string // reused from row to row
}

func readCSV(name string, text *lines, options CSVOptions) (*Set, error) {
	layout, firstRow, err := readLayout(text)
	if err != nil {
		return nil, err
	}
	samples, err := newBuilder(layout.side, layout.side, max(options.Samples, 0))
	if err != nil {
		return nil, text.fault(0, err)
	}
	reader := csvReader{text: text, layout: layout, samples: samples}
	err = reader.addRow(firstRow)
	for err == nil {
		err = reader.readRow()
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch count := len(samples.labels); {
	case count < options.Samples:
		return nil, fmt.Errorf("%w after %d of %d samples", ErrCutOff, count, options.Samples)
	case count > options.Samples && options.Samples > 0:
		return nil, fmt.Errorf("there are %d samples, where %d were expected", count, options.Samples)
	}
	set, err := samples.finish(name)
	if err != nil {
		return nil, err
	}
	if err := layout.confirm(set); err != nil {
		return nil, err
	}
	return set, nil
}

// readRow reads one line. Whatever scanPlainRow declines goes to addRow, which
// knows every form and explains every fault.
func (r *csvReader) readRow() error {
	ahead, err := peek(r.text.buffer, plainRowRoom(r.layout.side*r.layout.side))
	if err != nil {
		return err
	}
	if label, end, ok := scanPlainRow(ahead, r.layout.separator, r.samples.image()); ok {
		r.text.skipLine(ahead, end)
		return r.add(label)
	}
	line, err := r.text.next()
	if err != nil {
		return err
	}
	r.cells = splitCells(r.cells[:0], string(line), r.layout.separator)
	if len(r.cells) == 0 {
		clear(r.samples.image())
		return nil
	}
	return r.addRow(r.cells)
}

func (r *csvReader) addRow(cells []string) error {
	image := r.samples.image()
	if len(cells) != 1+len(image) {
		err := fmt.Errorf("the row has %d values, but the first has %d", len(cells), 1+len(image))
		if len(cells) <= len(image) && r.text.unended {
			err = fmt.Errorf("%w: %w", ErrCutOff, err)
		}
		return r.text.fault(0, err)
	}
	for i, cell := range cells[1:] {
		pixel, err := parsePixel(cell)
		if err != nil {
			return r.text.fault(i+2, err)
		}
		image[i] = pixel
	}
	return r.add([]byte(cells[0]))
}

func (r *csvReader) add(label []byte) error {
	if err := r.samples.add(label); err != nil {
		return r.text.fault(1, err)
	}
	return nil
}

func parsePixel(cell string) (byte, error) {
	if cell == "0" {
		return 0, nil
	}
	value, ok := parseNumber(cell)
	switch {
	case cell == "":
		return 0, errors.New("the pixel is missing")
	case ok && value > 0 && value < 1:
		return 0, fmt.Errorf("the pixel %q is a fraction; scale values of 0 to 1 to whole numbers from 0 to 255", excerpt(cell))
	case !ok || value != math.Trunc(value) || value < 0 || value > 255:
		return 0, fmt.Errorf("the pixel %q is not a whole number from 0 to 255", excerpt(cell))
	}
	return byte(value), nil
}
