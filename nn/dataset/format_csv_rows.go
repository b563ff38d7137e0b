package dataset

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// csvRows feeds the rows of delimited text to a grid.
type csvRows struct {
	text      *lines
	separator byte
	grid      *grid
	numbers   []float64 // a row's pixels, reused
	number    [1]float64
}

// errRowShape stands for a row with too few or too many cells, until explain has counted them.
var errRowShape = errors.New("the row is too long for its values")

func (r *csvRows) readAll() error {
	const roomPerCell = 64
	room := min(roomPerCell*r.grid.columns+4096, maxLine)
	r.numbers = make([]float64, r.grid.size-r.grid.extras)
	for {
		text, err := r.text.ahead(room + 2)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if text[0] < '0' || text[0] > '9' {
			if skipped, err := r.skipBlank(text); err != nil {
				return err
			} else if skipped {
				continue
			}
		}
		r.grid.line = r.text.number + 1
		length, err := r.readRow(text[:cap(text)])
		if err == nil && length > room {
			err = errRowShape
		}
		if err != nil {
			return r.explain(err)
		}
		r.text.skipLine(length)
	}
}

func (r *csvRows) skipBlank(text []byte) (bool, error) {
	if start := text[:min(len(text), 4)]; !isFiller(start[:lineEnd(start)]) {
		return false, nil // spares the search for the line's end
	}
	line, err := r.text.peek()
	if err != nil {
		return false, err
	}
	if !isFiller(line) {
		return false, nil
	}
	r.text.skipLine(len(line))
	return true, r.text.countBlank(line)
}

// readRow reads the row at the start of text, which has a line end, and returns its length.
func (r *csvRows) readRow(text []byte) (length int, err error) {
	g, at := r.grid, 0
	for column := 0; column < g.columns; column++ {
		if column == g.extras && len(r.numbers) > 0 {
			at, err = r.readPixels(text, at)
			column = g.size - 1
		} else {
			at, err = r.readEdge(text, at)
		}
		if err != nil {
			return 0, err
		}
	}
	if isLineEnd(text[at-1]) {
		return at - 1, nil
	}
	if length = at + lineEnd(text[at:]); !isFiller(text[at:length]) {
		return 0, errRowShape
	}
	return length, nil
}

// readEdge reads a cell that may be a label, an index or a pixel. Most are a few digits.
func (r *csvRows) readEdge(text []byte, at int) (next int, err error) {
	if at == 0 || !isLineEnd(text[at-1]) {
		if value, count := leadingDigits(text[at:]); count > 0 && (text[at+count] == r.separator || isLineEnd(text[at+count])) {
			r.number[0] = float64(value)
			return at + count + 1, r.grid.putNumbers(r.number[:])
		}
	}
	cell, next, err := r.cell(text, at)
	if err != nil {
		return 0, err
	}
	return next, r.grid.putText(cell)
}

// cell returns the cell at text[at], and where the next starts.
func (r *csvRows) cell(text []byte, at int) (cell string, next int, err error) {
	if at > 0 && isLineEnd(text[at-1]) {
		return "", 0, errRowShape
	}
	end := cellEnd(text, at, r.separator)
	if cell = unquote(string(text[at:end])); cell == "" && isLineEnd(text[end]) {
		return "", 0, errRowShape
	}
	if r.separator == ',' && mayBeThousands(cell) {
		return "", 0, fmt.Errorf("%q may be a fraction or thousands; write it without the comma", cell)
	}
	return cell, end + 1, nil
}

func mayBeThousands(cell string) bool {
	whole, fraction, _ := strings.Cut(cell, ",")
	return len(fraction) == 3 && whole != "0" && countNumbers([]string{cell}) == 1
}

// readPixels reads the columns between the edges. Each way takes over where the faster one gives up.
func (r *csvRows) readPixels(text []byte, at int) (next int, err error) {
	g, numbers := r.grid, r.numbers
	if at > 0 && isLineEnd(text[at-1]) {
		return 0, errRowShape
	}
	dst, err := g.room()
	if err != nil {
		return 0, err
	}
	if g.whole {
		count, length := scanBytes(text[at:], r.separator, dst)
		g.advance(count)
		numbers, at = numbers[count:], at+length
	}
	for done := 0; done < len(numbers); done++ {
		if at == 0 || !isLineEnd(text[at-1]) {
			count, length := scanNumbers(text[at:], r.separator, numbers[done:])
			if done, at = done+count, at+length; done == len(numbers) {
				break
			}
		}
		var cell string
		var ok bool
		if cell, at, err = r.cell(text, at); err != nil {
			return 0, err
		}
		if numbers[done], ok = parseNumber(cell); !ok {
			return 0, g.placeAt(done).fault(notAPixel(cell))
		}
	}
	return at, g.putNumbers(numbers)
}

// explain places the fault of the next row. A wrong number of cells is the likelier cause of any fault.
func (r *csvRows) explain(fault error) error {
	line, err := r.text.peek()
	if err != nil {
		return err
	}
	unended := r.text.start+len(line) == r.text.end
	r.text.skipLine(len(line))
	if count := len(splitCells(nil, string(line), r.separator)); count != r.grid.columns {
		fault = fmt.Errorf("the row has %d values, but the first has %d", count, r.grid.columns)
		if count < r.grid.columns && unended {
			fault = fmt.Errorf("%w: %w", ErrCutOff, fault)
		}
	}
	var placed *FileError
	if errors.As(fault, &placed) {
		return fault
	}
	return r.text.fault(0, fault)
}
