package photo

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// maxMarks is far more than a page of writing has. It bounds the work on gravel or a carpet.
const maxMarks = 4000

// mark is some ink: a speck, a stroke, a digit, or digits that touch.
type mark struct {
	pixels   []image.Point
	box      image.Rectangle
	pen      float64 // the width of its strokes
	strength int     // of its ink
	suspect  bool    // it lies on the picture's border, or in the dark, where a desk could have made it
	guess    *guess  // nil until asked for
}

func (m *mark) width() float64  { return float64(m.box.Dx()) }
func (m *mark) height() float64 { return float64(m.box.Dy()) }
func (m *mark) size() float64   { return max(m.width(), m.height()) }

// length is that of its strokes, end to end.
func (m *mark) length() float64 { return float64(len(m.pixels)) / m.pen }

func (m *mark) centre() (x, y float64) {
	return float64(m.box.Min.X+m.box.Max.X) / 2, float64(m.box.Min.Y+m.box.Max.Y) / 2
}

// with returns a mark of the same ink as m, and other pixels.
func (m *mark) with(pixels []image.Point) *mark {
	box := image.Rectangle{Min: image.Pt(math.MaxInt32, math.MaxInt32)}
	for _, p := range pixels {
		box.Min.X, box.Min.Y = min(box.Min.X, p.X), min(box.Min.Y, p.Y)
		box.Max.X, box.Max.Y = max(box.Max.X, p.X+1), max(box.Max.Y, p.Y+1)
	}
	return &mark{pixels: pixels, box: box, pen: m.pen, strength: m.strength, suspect: m.suspect}
}

// marks returns the connected pieces of ink, the longest first.
func (s *sheet) marks() (marks []*mark) {
	// Each patch is cut at a share of its own strength, so that a faint pen is read beside a bold one.
	for _, patch := range patches(s.ink) {
		strength := s.strengthOf(patch)
		for _, p := range patch {
			if v := &s.ink.row(p.Y)[p.X]; 100*int(*v) < 33*strength {
				*v = 0
			}
		}
	}
	var papers histogram
	papers.add(s.paper.pix)
	page := papers.quantile(0.9)
	inside := image.Rect(0, 0, s.ink.width, s.ink.height).Inset(1 + s.ink.longSide()/150)
	for _, patch := range patches(s.ink) {
		m := (&mark{strength: s.strengthOf(patch), pen: s.penOf(patch)}).with(patch)
		onBorder, inTheDark := !m.box.In(inside), 2*quantileAt(s.paper, patch, 0.5) < page
		m.suspect = onBorder || inTheDark && (m.slender() || m.strength < 6*quantileAt(s.grain, patch, 0.5))
		leftOfRule := 10*m.strength < 13*s.rules && m.slender() && m.pen < 4
		offPage := onBorder && inTheDark
		if m.strength >= faintest && !leftOfRule && !offPage && s.standsOut(m, page) {
			marks = append(marks, m)
		}
	}
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Compare(b.length(), a.length()) })
	return marks[:min(len(marks), maxMarks)]
}

// standsOut reports whether the picture brightens at once on both sides of a mark, and by more than its
// grain does. That holds for ink, and not for a shadow, the edge of a page or the grain of a desk.
func (s *sheet) standsOut(m *mark, page int) bool {
	across := image.Pt(1, 0)
	if m.width() > 2*m.height() {
		across = image.Pt(0, 1)
	}
	greyAt := func(p image.Point) int { return int(s.grey.rowNear(p.Y)[max(0, min(p.X, s.grey.width-1))]) }
	core := quantileAt(s.grey, m.pixels, 0.2)
	depth := quantileAt(s.paper, m.pixels, 0.5) - core
	grain := quantileAt(s.grain, m.pixels, 0.5)
	for _, step := range []image.Point{across, across.Mul(-1)} {
		var beside, rises histogram
		for _, p := range m.pixels {
			if next := p.Add(step); s.ink.at(next.X, next.Y) == 0 {
				outside := greyAt(p.Add(step.Mul(int(m.pen/2) + 2)))
				beside[outside]++
				rises[max(0, outside-greyAt(p.Sub(step.Mul(int(m.pen/3)))))]++
			}
		}
		inTheDark := 2*beside.quantile(0.5) < page
		if 3*rises.quantile(0.7) < depth || inTheDark && m.slender() && m.strength < 4*grain {
			return false
		}
	}
	return 2*m.strength >= 3*grain
}

func (s *sheet) strengthOf(patch []image.Point) int { return quantileAt(s.ink, patch, 0.88) }

func quantileAt(values plane, pixels []image.Point, share float64) int {
	var counts histogram
	for _, p := range pixels {
		counts[values.at(p.X, p.Y)]++
	}
	return counts.quantile(share)
}

// penOf is twice the area over the outline, which steps along the grid overstate by 4/π.
func (s *sheet) penOf(patch []image.Point) float64 {
	halfOutline := 0
	for _, p := range patch {
		halfOutline += 2 - min(1, s.ink.at(p.X+1, p.Y)) - min(1, s.ink.at(p.X, p.Y+1))
	}
	return 4 / math.Pi * float64(len(patch)) / float64(halfOutline)
}

// patches returns the sets of inked pixels that touch, by a side or a corner, leaving out mere grains.
func patches(ink plane) (found [][]image.Point) {
	left := plane{slices.Clone(ink.pix), ink.width, ink.height}
	var patch []image.Point
	for i := nextInk(left.pix, 0); i < len(left.pix); i = nextInk(left.pix, i) {
		left.pix[i] = 0
		patch = append(patch[:0], image.Pt(i%ink.width, i/ink.width))
		for next := 0; next < len(patch); next++ {
			p := patch[next]
			for y := p.Y - 1; y <= p.Y+1; y++ {
				for x := p.X - 1; x <= p.X+1; x++ {
					if left.at(x, y) != 0 {
						left.pix[y*ink.width+x] = 0
						patch = append(patch, image.Pt(x, y))
					}
				}
			}
		}
		if len(patch) >= 4 {
			found = append(found, slices.Clone(patch))
		}
	}
	return found
}

// straight reports whether the mark is one plain stroke, which a model takes for a 1 whatever made it.
func (m *mark) straight() bool { return m.length() < 1.25*math.Hypot(m.width(), m.height()) }

func (m *mark) slender() bool { return min(m.width(), m.height()) < 0.25*m.size()+m.pen }

// shapedLikeWriting rules out blots, dashes, meshes, and what is too small to read.
func (m *mark) shapedLikeWriting() bool {
	return m.height() >= 8 && m.height() > 2.8*m.pen && m.width() < 10*m.height() && m.length() < 9*(m.width()+m.height())
}

// typical returns the mark of middling height, with each counted by its amount of writing.
// It is nil if no mark looks like writing.
func typical(marks []*mark) *mark {
	weight := func(m *mark) float64 {
		// Capped, so that one frame round the page does not outweigh the digits in it.
		w := min(m.length(), 3*m.height(), 250) * float64(m.strength)
		if m.suspect {
			w /= 8
		}
		return w
	}
	marks = slices.DeleteFunc(slices.Clone(marks), func(m *mark) bool { return !m.shapedLikeWriting() })
	slices.SortStableFunc(marks, func(a, b *mark) int { return a.box.Dy() - b.box.Dy() })
	half := 0.0
	for _, m := range marks {
		half += weight(m) / 2
	}
	for _, m := range marks {
		if half -= weight(m); half <= 0 {
			return m
		}
	}
	return nil
}
