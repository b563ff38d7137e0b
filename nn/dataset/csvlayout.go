package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	maxTitleRows = 20
	minColumns   = 1 + 2*2
)

// csvLayout is what the top of a CSV file says about its rows.
type csvLayout struct {
	separator  byte
	side       int
	labelNamed bool // a header says that the first column is the label
}

// readLayout reads up to and including the first sample, whose cells it returns.
func readLayout(text *lines) (layout csvLayout, cells []string, err error) {
	var header []string
	headerLine := 0
	for titles := 0; titles <= maxTitleRows; {
		line, err := text.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return layout, nil, err
		}
		if bytes.HasPrefix(line, []byte(`{"`)) {
			return layout, nil, text.fault(0, errors.New("a stroke file may have nothing above its first drawing"))
		}
		layout.separator = findSeparator(string(line))
		cells = splitCells(nil, string(line), layout.separator)
		if len(cells) == 0 {
			continue
		}
		if !isSample(cells) {
			if len(cells) >= len(header) {
				header, headerLine = cells, text.number
			}
			titles++
			continue
		}
		if layout.labelNamed, err = checkHeader(header, len(cells)); err != nil {
			return layout, nil, &FileError{Line: headerLine, Err: err}
		}
		if layout.side, err = imageSide(len(cells)); err != nil {
			return layout, nil, text.fault(0, err)
		}
		return layout, cells, nil
	}
	return layout, nil, fmt.Errorf("%w: expected rows of a label and pixels, or lines of %s", errNoSamples, strokeLineForm)
}

// isSample tells data from titles and headers. A damaged row must count as
// data, so that it is reported and not skipped.
func isSample(cells []string) bool {
	numbers := 0
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok {
			numbers++
		}
	}
	if len(cells) < minColumns {
		return numbers == len(cells)
	}
	return 2*numbers > len(cells) && !isNumberedHeader(cells)
}

// isNumberedHeader recognises "label,0,1,2,..." and the "0,1,2,..." of pandas.
func isNumberedHeader(cells []string) bool {
	if isLabelName(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	first, _ := strconv.Atoi(cells[1])
	for i, cell := range cells[1:] {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return isLabelName(cells[0]) || len(cells) > 16
}

func isLabelName(name string) bool {
	return slices.Contains([]string{"label", "labels", "class", "target", "digit", "category", "y"}, strings.ToLower(name))
}

// checkHeader holds the widest row above the data against the data's columns.
func checkHeader(header []string, columns int) (labelNamed bool, err error) {
	if len(header) != columns {
		if len(header) >= max(columns-1, 16) {
			return false, fmt.Errorf("the header has %d columns, but the first row has %d", len(header), columns)
		}
		return false, nil // only a title
	}
	first := strings.ToLower(strings.TrimLeft(header[0], "# "))
	if isLabelName(first) {
		return true, nil
	}
	if column := slices.IndexFunc(header, isLabelName); column > 0 {
		return false, fmt.Errorf("the label is in column %d, and must be in the first", column+1)
	}
	if slices.Contains([]string{"", "id", "index", "imageid", "unnamed: 0", "1x1"}, first) || strings.HasPrefix(first, "pixel") {
		return false, fmt.Errorf("there is no label: it must come first, but the first column is named %q", excerpt(header[0]))
	}
	return false, nil
}

func imageSide(columns int) (int, error) {
	side := int(math.Sqrt(float64(columns)))
	switch {
	case columns >= minColumns && side*side == columns-1:
		return side, nil
	case columns >= minColumns-1 && side*side == columns:
		return 0, fmt.Errorf("the row's %d values make a %d×%d image with no label, and a label must come first", columns, side, side)
	default:
		return 0, fmt.Errorf("the row has %d values, which is not a label and a square image (785 for 28×28)", columns)
	}
}

// confirm refuses files that parse, but that all rows together show to mean something else.
func (l csvLayout) confirm(set *Set) error {
	if !l.labelNamed && labelSeemsLast(set) {
		return errors.New(`the label seems to be in the last column, and must be in the first; if it is, add a header that starts with "label"`)
	}
	const dim = 16
	if !slices.ContainsFunc(set.Pixels, func(pixel byte) bool { return pixel > dim }) {
		if brightest := slices.Max(set.Pixels); brightest > 0 {
			return fmt.Errorf("the pixels run from 0 to %d only; scale them to whole numbers from 0 to 255", brightest)
		}
	}
	return nil
}

// labelSeemsLast reports whether the first column is nearly all background, as
// an image's corner is, while the last column is not.
func labelSeemsLast(set *Set) bool {
	for _, background := range []byte{0, 255} {
		class := slices.Index(set.Classes, strconv.Itoa(int(background)))
		first, last := 0, 0
		for i := range set.Len() {
			pixels, label := set.Sample(i)
			if label == class {
				first++
			}
			if pixels[len(pixels)-1] == background {
				last++
			}
		}
		if 10*first >= 9*set.Len() && 10*last <= 8*set.Len() {
			return true
		}
	}
	return false
}
