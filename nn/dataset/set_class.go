package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxClassName = 100

// className gives a label one spelling, so that 7, 07 and 7.0 are one class.
func className(label string) (string, error) {
	label = strings.TrimSpace(label)
	if label == "" || strings.EqualFold(strings.TrimPrefix(label, "#"), "n/a") {
		return "", errors.New("the label is missing")
	}
	if number, ok := parseNumber(label); ok {
		if number != math.Trunc(number) || math.Abs(number) > 1<<53 {
			return "", fmt.Errorf("the label %q is neither a whole number nor a name", excerpt(label))
		}
		return strconv.FormatInt(int64(number), 10), nil
	}
	if len(label) > maxClassName {
		return "", fmt.Errorf("the label %q is %w of %d bytes", excerpt(label), ErrLimit, maxClassName)
	}
	if !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl) {
		return "", fmt.Errorf("the label %q is not printable UTF-8 text", excerpt(label))
	}
	return label, nil
}

// checkSameKind refuses a word among numbers, such as "#DIV/0!" or "Total", which
// would become a class of its own. Single letters do go with digits, as in EMNIST.
func checkSameKind(a, b string) error {
	isNumber := func(class string) bool { return classRank(class) != nameRank }
	if isNumber(a) {
		a, b = b, a
	}
	if isNumber(a) || !isNumber(b) || len(a) == 1 && unicode.IsLetter(rune(a[0])) {
		return nil
	}
	return fmt.Errorf("the label %q is text, but other labels are numbers", excerpt(a))
}

// parseNumber reads a number with a decimal point or a decimal comma.
func parseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil
}

// compareClasses orders numbers by value, ahead of names.
func compareClasses(a, b string) int {
	return cmp.Or(cmp.Compare(classRank(a), classRank(b)), cmp.Compare(a, b))
}

const nameRank = math.MaxInt64

func classRank(class string) int64 {
	if number, err := strconv.ParseInt(class, 10, 64); err == nil {
		return number
	}
	return nameRank
}
