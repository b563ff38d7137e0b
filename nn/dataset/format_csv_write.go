package dataset

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes one line a sample, without a header: the class name, then
// the pixels row by row.
func WriteCSV(w io.Writer, set *Set) error {
	// Every cell is stored as four bytes, and the next overwrites those unused.
	var cells [256]struct {
		text   [4]byte
		length int
	}
	for value := range cells {
		cells[value].length = copy(cells[value].text[:], ","+strconv.Itoa(value))
	}
	out := bufio.NewWriterSize(w, 1<<16)
	line := make([]byte, 4*set.Height*set.Width+1)
	for i := range set.Len() {
		pixels, label := set.Sample(i)
		end := 0
		for _, pixel := range pixels {
			*(*[4]byte)(line[end:]) = cells[pixel].text
			end += cells[pixel].length
		}
		line[end] = '\n'
		if _, err := out.WriteString(classCell(set.Classes[label])); err != nil {
			return err
		}
		if _, err := out.Write(line[:end+1]); err != nil {
			return err
		}
	}
	return out.Flush()
}

// classCell quotes a name. One that a spreadsheet would run as a formula gets
// a leading space, which makes it text there and which reading trims.
func classCell(class string) string {
	if classRank(class) != nameRank {
		return class
	}
	if strings.IndexAny(class, "=+-@") == 0 {
		class = " " + class
	}
	return `"` + strings.ReplaceAll(class, `"`, `""`) + `"`
}
