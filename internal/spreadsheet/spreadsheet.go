// Package spreadsheet prepares users' text for CSV files. It imports nothing else of Inkling.
package spreadsheet

import (
	"strconv"
	"strings"
)

// Text keeps a spreadsheet from taking a name for a formula. A whole number, such as the class -1, is left as it is.
func Text(name string) string {
	if _, err := strconv.Atoi(name); err != nil && strings.IndexAny(strings.TrimSpace(name), "=+-@") == 0 {
		return "'" + name
	}
	return name
}
