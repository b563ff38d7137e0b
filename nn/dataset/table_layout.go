package dataset

import (
	"fmt"
	"math"
	"slices"
)

// layout says what a table's extra columns are.
type layout struct {
	lead  int // how many come before the pixels
	label int // the column, or noLabel
}

const noLabel = -1

// usualClasses bounds the labels of the usual data sets: ten digits and two alphabets.
const usualClasses = 62

var ordinals = [maxExtras]string{"first", "second", "third"}

func labelChoices(extras int) []string {
	if extras == 0 {
		return []string{"none"}
	}
	return append(slices.Clone(ordinals[:extras]), "last", "none")
}

func (l layout) describe(extras int) (value, words string) {
	value, words = "none", "no labels"
	if l.label != noLabel {
		if value = "last"; l.label < l.lead {
			value = ordinals[l.label]
		}
		words = "label in the " + value + " column"
		extras--
	}
	switch {
	case extras == 1:
		words += ", one other column left out"
	case extras > 1:
		words += fmt.Sprintf(", %d other columns left out", extras)
	}
	return value, words
}

// findLayout goes by the user's word, or else by the header, or else by all rows.
func (g *grid) findLayout(corrected string) (l layout, err error) {
	if g.extras == 0 {
		if column := slices.IndexFunc(g.header, isLabelName); column >= 0 && corrected != "none" {
			return l, ask(settingSize, nil, "column %d is named %q, but the other %d are no square picture", column+1, g.header[column], g.columns-1)
		}
		return layout{0, noLabel}, nil
	}
	named, isNamed, err := g.layoutByHeader()
	switch {
	case corrected != "":
		l, err = g.layoutAsCorrected(corrected, named, isNamed)
	case isNamed || err != nil:
		l = named
	default:
		l, err = g.layoutByValues()
	}
	if err == nil && l.label != noLabel {
		err = g.edge(l.label).labelFault
	}
	return l, err
}

func (g *grid) askLabel(format string, args ...any) error {
	return ask(settingLabelColumn, labelChoices(g.extras), format, args...)
}

func (g *grid) layoutAsCorrected(corrected string, named layout, isNamed bool) (layout, error) {
	l := layout{g.extras, slices.Index(ordinals[:], corrected)}
	if l.label >= g.extras {
		return l, g.askLabel("the label cannot be in the %s column, as %d of the %d columns are pixels", corrected, g.size, g.columns)
	}
	if corrected == "last" {
		if l = (layout{g.extras - 1, g.columns - 1}); isNamed && named.label >= named.lead {
			return named, nil // other columns may follow it
		}
	}
	if corrected == "none" && !isNamed {
		if found, err := g.layoutByValues(); err == nil {
			l.lead = found.lead
		}
	}
	if isNamed && (l.label < named.lead || l.label >= named.lead+g.size) {
		l.lead = named.lead
	}
	return l, nil
}

// isIndex reports whether a column names rows, and could hardly be labels.
func (g *grid) isIndex(column int) bool {
	e := g.edge(column)
	return e.distinct() && (g.samples > usualClasses || g.samples > 2 && e.seen.high > MaxClasses)
}

func (g *grid) layoutByValues() (layout, error) {
	inner := g.extras - 1
	for column := range inner {
		if !g.edge(column).distinct() {
			return layout{}, g.askLabel("there are %d columns beside the pixels, and the %s is no index", g.extras, ordinals[column])
		}
	}
	if g.isIndex(inner) {
		return layout{g.extras, noLabel}, nil
	}
	first, err := g.labelComesFirst()
	switch {
	case err != nil:
		return layout{}, err
	case !first:
		return layout{inner, g.columns - 1}, nil
	case g.samples > 10 && g.edge(inner).countsUp(), g.samples > 20 && g.edge(inner).distinct():
		return layout{}, g.askLabel("the %s column differs in every row, so it may be a label or an index", ordinals[inner])
	}
	return layout{g.extras, inner}, nil
}

// labelComesFirst decides which of the two columns around the pixels is the label.
// The other is a picture's corner, which is paper or else like the pixel beside it.
func (g *grid) labelComesFirst() (bool, error) {
	first, last := g.edge(g.extras-1), g.edge(g.columns-1)
	if first.mostlyText() != last.mostlyText() {
		return first.mostlyText(), nil
	}
	factor, offset := g.scale.line()
	oddness := func(value float64, neighbour byte) float64 {
		if value == g.scale.low {
			return 0
		}
		if neighbour == 0 {
			return math.Abs(value-g.scale.low) * factor // unrounded, as a label is faint on a scale of 65535
		}
		return math.Abs(math.Floor(value*factor+offset) - float64(neighbour))
	}
	forFirst, forLast, besidePaper := 0, 0, 0
	for i := range g.samples {
		picture := g.pixels[i*g.size:]
		a, b := oddness(first.values[i], picture[0]), oddness(last.values[i], picture[max(g.size-g.extras-1, 0)])
		if a > 0 && picture[0] == 0 {
			besidePaper++
		}
		if a > b {
			forFirst++
		} else if b > a {
			forLast++
		}
	}
	usual := func(e *edge) bool { return e.labelFault == nil && e.seen.low >= 0 && e.seen.high <= usualClasses }
	clearly := func(votes, against int) bool { return votes > 4*against && 3*votes >= g.samples }
	switch {
	case clearly(forFirst, forLast), 2*besidePaper > g.samples && usual(first): // writing leaves the top left corner empty
		return true, nil
	case forLast == 0 && (usual(first) || first.labelFault != nil || forFirst == 0):
		g.doubts = append(g.doubts, "The first and last columns are much alike, so the label was taken from its usual place.")
		return g.size != 64 || forFirst > 0, nil // the optical digits have it last
	case clearly(forLast, forFirst) && (usual(last) || !usual(first) || g.samples >= 10):
		return false, nil
	case usual(first) != usual(last):
		return usual(first), nil
	}
	return false, g.askLabel("the values do not show whether the label is in the %s or the last column", ordinals[g.extras-1])
}
