package dataset

import "strings"

// findSeparator picks the separator that a line has most of, or else a space.
func findSeparator(line string) byte {
	separator, most := byte(' '), 0
	for _, candidate := range []string{"\t", ";", "|", ","} {
		// With decimal commas, a row has one comma more than it has separators.
		if count := strings.Count(line, candidate); count > 0 && (most == 0 || count > most+1) {
			separator, most = candidate[0], count
		}
	}
	return separator
}

// cellEnd returns where the cell that starts at text[at] ends: at a separator, a line end or the end of the text.
// encoding/csv knows neither CR line ends nor runs of spaces.
func cellEnd[T string | []byte](text T, at int, separator byte) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	for quoted := false; at < len(text) && !isLineEnd(text[at]) && (quoted || text[at] != separator); at++ {
		quoted = quoted != (text[at] == '"')
	}
	return at
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// unquote trims a cell of spaces and of its quotes. Single ones are ARFF's.
func unquote(cell string) string {
	cell = strings.TrimSpace(cell)
	if last := len(cell) - 1; last > 0 && cell[0] == cell[last] && (cell[0] == '"' || cell[0] == '\'') {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:last], `""`, `"`))
	}
	return cell
}

// splitCells appends a line's cells, trimmed and unquoted, less any empty ones at the end.
func splitCells(cells []string, line string, separator byte) []string {
	for at := 0; at < len(line); {
		end := cellEnd(line, at, separator)
		cells, at = append(cells, unquote(line[at:end])), end+1
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
