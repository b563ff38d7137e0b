package dataset

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxExtras is how many columns a table may have beside the pixels: a label and indexes.
const maxExtras = 3

// table describes rows of numbers, one a sample, in whatever format they are stored.
type table struct {
	name          string
	samples       int  // 0 if unknown
	columns       int  // with any label or index
	height, width int  // 0 unless the format states them
	byColumn      bool // values arrive a column at a time, over all samples
	columnMajor   bool // the format says that each picture is flattened column by column
	upright       bool // the samples were picture files, which are not transposed and have no order for labels to follow
	finished      bool // the values are upright pictures from 0 for paper to 255 for ink

	// feed puts all values into the grid, in the order stored. It is called
	// again if the scale that the first values suggested proves wrong.
	feed func(g *grid) error

	header []string            // the names of the columns, or nil
	likely int                 // an estimate of samples, if that is unknown
	count  func() (int, error) // counts the samples without keeping them; may be nil
}

// readTable reads a table, and works out its size, its label column and its scale.
// It has no effect on the opening until the part is added.
func (o *opening) readTable(t table) (*part, error) {
	g, err := o.newGrid(t)
	if err != nil {
		return nil, err
	}
	if err := g.fill(); err != nil {
		return nil, err
	}
	if g.layout, err = g.findLayout(o.correction(settingLabelColumn)); err != nil {
		return nil, err
	}
	if err := g.settlePixels(); err != nil {
		return nil, err
	}
	g.orderByHeader()
	p := &part{name: t.name, grid: g}
	if g.layout.label != noLabel {
		labels := g.edge(g.layout.label).labels
		p.labels = &labels
	}
	g.edges, g.staged, g.feed, g.count = nil, nil, nil, nil
	return p, nil
}

// addTable reads a table and adds it.
func (o *opening) addTable(t table) error {
	p, err := o.readTable(t)
	if err != nil {
		return err
	}
	return o.add(p)
}

// squareSide returns the side of the largest square picture in that many columns.
func squareSide(columns int) int { return int(math.Sqrt(float64(columns))) }

// picturesFit reports whether that many columns are a square picture, with a label and indexes at most.
func picturesFit(columns int) bool {
	side := squareSide(max(columns, 0))
	return side >= 2 && holds(columns, side, side)
}

func holds(columns, height, width int) bool {
	extras := columns - height*width
	return extras >= 0 && extras <= min(maxExtras, height*width)
}

// fits is picturesFit for the size that the user gave, if any.
func (o *opening) fits(columns int) bool {
	_, _, err := o.pictureSize(table{columns: columns})
	return err == nil
}

// pictureSize returns the size of the pictures as stored: width values follow each other.
func (o *opening) pictureSize(t table) (height, width int, err error) {
	switch size := o.correction(settingSize); {
	case size != "":
		if height, width, err = parseSize(size); err == nil && !holds(t.columns, height, width) {
			err = ask(settingSize, nil, "a sample has %d values, but a picture of %d×%d has %d", t.columns, height, width, height*width)
		}
		return height, width, err
	case t.height > 0 && t.columnMajor:
		return t.width, t.height, nil
	case t.height > 0:
		return t.height, t.width, nil
	case picturesFit(t.columns):
		return squareSide(t.columns), squareSide(t.columns), nil
	}
	return 0, 0, ask(settingSize, nil,
		"a sample has %d values, which is not a square picture with or without a label (784 or 785 for 28×28)", t.columns)
}

func parseSize(size string) (height, width int, err error) {
	first, second, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", "*", "x", " ", "").Replace(size), "x")
	height, _ = strconv.Atoi(first) // 0 is refused below
	width, _ = strconv.Atoi(second)
	if height < 1 || width < 1 {
		return 0, 0, ask(settingSize, nil, "the size %q is not a height and a width, such as 28x28", excerpt(size))
	}
	return height, width, checkSize(0, height, width)
}

// report records what was worked out about the part's table.
func (o *opening) report(p *part) {
	g := p.grid
	o.find(p.name, settingSize, fmt.Sprintf("%dx%d", g.height, g.width), fmt.Sprintf("%d×%d", g.height, g.width))
	o.find(p.name, settingFullInk, g.scale.String(), fmt.Sprintf("values %.5g to %.5g", g.scale.low, g.scale.high))
	for _, doubt := range g.doubts {
		o.note("%s: %s", p.name, doubt)
	}
	if g.extras > 0 || p.labels == nil {
		value, words := g.layout.describe(g.extras)
		if p.labelsFrom != "" {
			words = "labels from " + p.labelsFrom + ", in place of any column"
		}
		o.find(p.name, settingLabelColumn, value, words, labelChoices(g.extras)...)
	}
}
