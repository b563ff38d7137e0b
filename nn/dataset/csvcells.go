package dataset

import "strings"

// findSeparator picks the separator that a line has most of, or else a space.
func findSeparator(line string) byte {
	separator, most := byte(' '), 0
	for _, candidate := range []string{"\t", ";", ","} {
		// With decimal commas, a row has one comma more than it has separators.
		if count := strings.Count(line, candidate); count > 0 && (most == 0 || count > most+1) {
			separator, most = candidate[0], count
		}
	}
	return separator
}

// splitCells appends a line's cells, trimmed and unquoted, less any empty ones
// at the end. encoding/csv knows neither CR line ends nor runs of spaces.
func splitCells(cells []string, line string, separator byte) []string {
	for line != "" {
		line = strings.TrimLeft(line, " ")
		end, quoted := 0, false
		for ; end < len(line) && (quoted || line[end] != separator); end++ {
			quoted = quoted != (line[end] == '"')
		}
		cell := strings.TrimSpace(line[:end])
		if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
		}
		cells = append(cells, cell)
		line = line[min(end+1, len(line)):]
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
