package dataset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func plainName(name string) string { return strings.ToLower(strings.Trim(name, "#' ")) }

func isLabelName(name string) bool {
	return slices.Contains([]string{"label", "labels", "class", "target", "digit", "category", "character", "y"}, plainName(name))
}

func isIndexName(name string) bool {
	return slices.Contains([]string{"", "id", "index", "idx", "imageid", "image_id", "row", "level_0"}, plainName(name)) ||
		strings.HasPrefix(plainName(name), "unnamed: ")
}

// layoutByHeader relies on the names of pixels having numbers in them.
func (g *grid) layoutByHeader() (l layout, ok bool, err error) {
	isPixelName := func(name string) bool { return strings.ContainsAny(name, "0123456789") && !isIndexName(name) }
	l = layout{slices.IndexFunc(g.header, isPixelName), slices.IndexFunc(g.header, isLabelName)}
	if l.label != noLabel && g.edge(l.label) == nil {
		return l, false, g.askLabel("the label is in column %d, and must come before or after the pixels", l.label+1)
	}
	if l.lead < 0 || l.lead > g.extras || slices.ContainsFunc(g.header[l.lead+g.size:], isPixelName) {
		if l.lead = g.extras; l.label >= g.size {
			l.lead = l.label - g.size
		}
		return l, l.label != noLabel, nil
	}
	if l.label >= l.lead && l.label < l.lead+g.size {
		return l, false, g.askLabel("the label is in column %d, among the pixels", l.label+1)
	}
	if l.label != noLabel {
		return l, true, nil
	}
	for column, name := range g.header {
		if column >= l.lead && column < l.lead+g.size || isIndexName(name) || g.isIndex(column) {
			continue
		}
		if l.label != noLabel || column >= l.lead && column != g.columns-1 {
			return l, true, g.askLabel("the header does not show whether %q is the label", excerpt(name))
		}
		l.label = column
	}
	return l, true, nil
}

// orderByHeader puts the pixels in the order of the numbers in their names.
// Sorting the columns by name, as some tools do, puts pixel10 before pixel2.
func (g *grid) orderByHeader() {
	if g.header == nil {
		return
	}
	numbers, from := make([]int, g.size), make([]uint16, g.size)
	var prefix string
	for i, name := range g.header[g.layout.lead:][:g.size] {
		if i == 0 {
			prefix = strings.TrimRight(name, "0123456789")
		}
		digits, alike := strings.CutPrefix(name, prefix)
		number, err := strconv.Atoi(digits)
		if !alike || err != nil {
			return
		}
		numbers[i], from[i] = number, uint16(i)
	}
	if slices.IsSorted(numbers) {
		return
	}
	slices.SortFunc(from, func(a, b uint16) int { return cmp.Compare(numbers[a], numbers[b]) })
	for i, column := range from {
		if numbers[column] != numbers[from[0]]+i {
			return
		}
	}
	rearrange(g.pixels, from)
	g.doubts = append(g.doubts, "The columns were put in the order of the numbers in their names.")
}
