package dataset

import "fmt"

// spot is where in a table a value stood.
type spot struct{ sample, column, line int }

// placeAt returns the place of the value that comes that many after the next.
func (g *grid) placeAt(offset int) spot {
	if g.byColumn {
		return spot{g.sample + offset, g.column, 0}
	}
	return spot{g.sample, g.column + offset, g.line}
}

func (p spot) fault(err error) *FileError {
	if p.line > 0 {
		return &FileError{Line: p.line, Column: p.column + 1, Err: err}
	}
	return &FileError{Err: fmt.Errorf("sample %d, value %d: %w", p.sample+1, p.column+1, err)}
}
