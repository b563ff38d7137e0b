package reading

import (
	"cmp"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/ink"
)

const (
	// tapSize is the size of a stroke, beside the largest, below which it is a stray tap.
	tapSize = 0.12
	// speckSize is the same for strokes that are left over once the digits are put together.
	speckSize = 0.3
	// mostStrokes is more than any number that fits the pad. Beyond it, a drawing is one scribble.
	mostStrokes = 48
)

// A group is strokes that belong to one digit.
type group struct {
	strokes ink.Drawing
	box     ink.Bounds
	digit   *Digit // nil until it is read
}

func join(groups ...*group) *group {
	all := &group{box: groups[0].box}
	for _, g := range groups {
		all.strokes, all.box = append(all.strokes, g.strokes...), all.box.Union(g.box)
	}
	return all
}

// split returns the digits of a drawing in reading order, whatever the order of its strokes.
func (r *Reader) split(drawing ink.Drawing) (digits []*group) {
	var strokes []*group
	for _, stroke := range drawing {
		if box := (ink.Drawing{stroke}).Bounds(); box.Width() >= 0 {
			strokes = append(strokes, &group{strokes: ink.Drawing{stroke}, box: box})
		}
	}
	if r.model.Frame.Solid && len(strokes) > 0 {
		return []*group{join(strokes...)}
	}
	if strokes = withoutSmall(strokes, tapSize); len(strokes) > mostStrokes {
		return []*group{join(strokes...)}
	}
	for _, row := range rows(strokes) {
		digits = append(digits, r.gather(row)...)
	}
	return withoutSmall(digits, speckSize)
}

func withoutSmall(groups []*group, share float64) []*group {
	largest := 0.0
	for _, g := range groups {
		largest = max(largest, g.box.Size())
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return g.box.Size() < share*largest })
}

// rows parts strokes where clear paper runs between two lines of writing. The
// top of a 5 or the base of a 1 is too flat to be a line, and the rings of an 8 are too close.
func rows(strokes []*group) (parted [][]*group) {
	const lineGap, ringGap, leastHeight = 0.15, 0.5, 0.55 // of the taller line
	slices.SortStableFunc(strokes, func(a, b *group) int { return cmp.Compare(a.box.Low.Y, b.box.Low.Y) })
	var above ink.Bounds
	for len(strokes) > 0 {
		box, n := strokes[0].box, 1
		for ; n < len(strokes) && strokes[n].box.Low.Y <= box.High.Y; n++ {
			box = box.Union(strokes[n].box)
		}
		taller, shorter := max(box.Height(), above.Height()), min(box.Height(), above.Height())
		leastGap := lineGap
		if n == 1 && len(parted) > 0 && len(parted[len(parted)-1]) == 1 {
			leastGap = ringGap
		}
		if parted == nil || box.Low.Y-above.High.Y > leastGap*taller && shorter > leastHeight*taller {
			parted, above = append(parted, nil), box
		}
		last := &parted[len(parted)-1]
		*last, above, strokes = append(*last, strokes[:n]...), above.Union(box), strokes[n:]
	}
	return parted
}

// gather joins neighbours in a row, those that most surely belong together first.
func (r *Reader) gather(row []*group) []*group {
	slices.SortStableFunc(row, func(a, b *group) int { return cmp.Compare(a.box.Centre().X, b.box.Centre().X) })
	bonds := make([]float64, len(row)-1)
	for i := range bonds {
		bonds[i] = r.bond(row[i], row[i+1])
	}
	for len(bonds) > 0 {
		strongest := slices.Max(bonds)
		if !(strongest > 0) {
			break
		}
		i := slices.Index(bonds, strongest)
		row, bonds = slices.Replace(row, i, i+2, join(row[i], row[i+1])), slices.Delete(bonds, i, i+1)
		for j := max(i-1, 0); j <= i && j < len(bonds); j++ {
			bonds[j] = r.bond(row[j], row[j+1])
		}
	}
	return row
}

// bond is the log of the odds that two neighbours are one digit. Parts of a digit
// touch, and one is shorter than the whole; digits stand apart, and are about as
// tall as each other. Only where that leaves doubt is the model asked which reads better.
func (r *Reader) bond(left, right *group) float64 {
	const beyondDoubt, modelWeight = 5, 1.5
	box := left.box.Union(right.box)
	if box.Height() == 0 || stacked(left.box, right.box) {
		return beyondDoubt
	}
	gap := clearance(left, right, box) / box.Height()
	shorter := min(left.box.Height(), right.box.Height()) / box.Height()
	tooWide := max(0, box.Width()/box.Height()-1)
	odds := 8 - 18*max(gap, -0.4) - 10*max(shorter, 0.4) - 3*min(tooWide, 0.5)
	if right.box.Width() < 0.25*box.Height() {
		// The stem of an open 4 starts and ends lower than the rest, and need not touch it.
		drop := min(right.box.Low.Y-left.box.Low.Y, right.box.High.Y-left.box.High.Y) / box.Height()
		odds += 8 * min(max(drop, 0), 0.2)
	}
	if math.Abs(odds) >= beyondDoubt {
		return odds
	}
	return odds + modelWeight*(r.fit(join(left, right))-r.fit(left)-r.fit(right))
}

// stacked reports whether one part sits squarely on the other, as the rings of an 8 do.
func stacked(a, b ink.Bounds) bool {
	both := a.Union(b)
	return both.Width() < 1.3*min(a.Width(), b.Width()) && a.Height()+b.Height() < 1.2*both.Height()
}

// fit is 0 for a group that is surely a digit, and falls as the model doubts it.
func (r *Reader) fit(g *group) float64 {
	d := r.digit(g)
	return math.Log(max(float64(d.Probabilities[d.Best]), 0.1))
}
