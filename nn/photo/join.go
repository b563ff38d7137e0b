package photo

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// join puts the pieces of a digit together: strokes that a dry pen broke, or the loose bar of a 5.
func (r *reader) join(marks []*mark) []*mark {
	usual := typical(marks)
	if usual == nil {
		return nil
	}
	type pair struct {
		a, b int
		gap  float64
	}
	var pairs []pair
	for i, a := range marks {
		near := a.box.Inset(-int(usual.height()*0.4) - 1)
		for j := i + 1; j < len(marks) && len(pairs) < 5*maxMarks; j++ {
			if near.Overlaps(marks[j].box) {
				pairs = append(pairs, pair{i, j, gapBetween(a.pixels, marks[j].pixels)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(p.gap, q.gap) })

	movedTo := map[int]int{}
	home := func(i int) int {
		for marks[i] == nil {
			i = movedTo[i]
		}
		return i
	}
	for _, p := range pairs {
		a, b := home(p.a), home(p.b)
		if a == b {
			continue
		}
		if marks[a].height() < marks[b].height() {
			a, b = b, a
		}
		if whole := r.joined(marks[a], marks[b], p.gap, usual.height()); whole != nil {
			marks[a], marks[b], movedTo[b] = whole, nil, a
		}
	}
	return slices.DeleteFunc(marks, func(m *mark) bool { return m == nil })
}

// joined returns two marks as one, or nil if they are better apart.
func (r *reader) joined(tall, short *mark, gap, usualHeight float64) *mark {
	scale := max(usualHeight, tall.height())
	box := tall.box.Union(short.box)
	width, height := float64(box.Dx())/scale, float64(box.Dy())/scale
	gap /= scale
	if gap > 0.4 || width > 1.7 || height > 2.1 || scale > 2.5*usualHeight || 4*short.strength < tall.strength {
		return nil
	}
	fragment := short.height() < 0.5*scale
	speck := short.size() < max(0.16*scale, 2*short.pen)
	if speck && gap > 0.1 || !fragment && (gap > 0.33 || width > 1.3*height) {
		return nil
	}
	whole := tall.with(slices.Concat(tall.pixels, short.pixels))
	overlap := float64(tall.box.Dx()+short.box.Dx()-box.Dx()) / min(tall.width(), short.width())
	var better bool
	switch {
	case fragment && gap <= 0.1 && height < 1.5 && (speck || overlap > 0.5):
		better = true
	case r.tired():
	case overlap <= 0 && gap > 0.1 && short.height() > 0.4*scale && r.sure(short) && r.sure(tall): // a small neighbour
	case gap < 0.12 && width < 1.15*height && (overlap > 0.5 || overlap > 0 && gap < 0.07) &&
		(height < 1.5 || short.height() < 0.8*scale) && r.chance(whole) >= convincing:
		better = true // all but touching, and a good digit together
	case fragment:
		better = r.chance(whole) >= min(r.chance(tall)-0.05, convincing) && (height < 1.5 || r.plausibility(tall) < 0.7)
	default:
		weaker := min(r.plausibility(tall), r.plausibility(short))
		entwined := overlap > 0.4 && height < 1.3 && gap < 0.15
		lesser := short.height() < 0.7*scale && height < 1.3 && width < height && gap < 0.15
		better = r.sure(whole) && (r.chance(whole) > weaker+0.25 && (width < 1.1*height || overlap > 0) ||
			(entwined || lesser) && r.chance(whole) > weaker-0.02)
	}
	if !better {
		return nil
	}
	return whole
}

// gapBetween estimates the least distance between two sets of pixels, from a sample of each.
func gapBetween(a, b []image.Point) float64 {
	const sample = 80
	least := math.MaxInt32
	for i, stepA, stepB := 0, 1+len(a)/sample, 1+len(b)/sample; i < len(a); i += stepA {
		for j := 0; j < len(b); j += stepB {
			d := a[i].Sub(b[j])
			least = min(least, d.X*d.X+d.Y*d.Y)
		}
	}
	return math.Sqrt(float64(least))
}
