package state

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Count writes a number that is not negative with commas between thousands.
func Count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Count(n/1000), n%1000)
}

// Percent writes a fraction as a percentage.
func Percent(fraction float64, decimals int) string {
	return strconv.FormatFloat(100*fraction, 'f', decimals, 64) + "%"
}

// Duration writes seconds with the precision that someone waiting cares for.
func Duration(seconds float64) string {
	whole := int(math.Round(seconds))
	switch {
	case whole < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case whole < 60:
		return fmt.Sprintf("%d s", whole)
	case whole < 3600:
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	default:
		return fmt.Sprintf("%d h %d min", whole/3600, whole%3600/60)
	}
}

// Size writes a number of bytes.
func Size(bytes int) string {
	if bytes < 1e6 {
		return Count(max(1, (bytes+500)/1000)) + " kB"
	}
	tenths := (bytes + 5e4) / 1e5
	return Count(tenths/10) + "." + Count(tenths%10) + " MB"
}

// Capital gives text a capital first letter.
func Capital(text string) string {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// sentence gives an error's text a capital and a full stop.
func sentence(text string) string { return Capital(strings.TrimSuffix(text, ".")) + "." }
