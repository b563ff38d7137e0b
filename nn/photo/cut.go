package photo

import (
	"image"
	"math"
	"slices"
)

// cutApart replaces each mark that is several touching digits by those digits.
func (r *reader) cutApart(marks []*mark) (apart []*mark) {
	usual := typical(marks)
	for _, m := range marks {
		pieces := []*mark{m}
		aspect := m.width() / m.height()
		if m.shapedLikeWriting() && m.height() > 0.6*usual.height() && aspect > 0.8 {
			// The wider the mark, the less it counts that the model knows it as one digit.
			best := math.Log(max(r.chance(m), 0.35)) - 3*max(0, aspect-1.3) + 2*max(0, 1.15-aspect)
			for _, slant := range []float64{0, 0.3} {
				if best > -cutCost || r.tired() {
					break
				}
				if cut, score := r.bestCuts(m, slant); score > best {
					pieces, best = cut, score
				}
			}
		}
		apart = append(apart, pieces...)
	}
	return apart
}

// cutCost is what a cut takes off a score, which is the log of the chance that all pieces are read right.
const cutCost = 0.45

// bestCuts finds the parallel cuts that leave the most convincing digits, by dynamic programming from the left.
func (r *reader) bestCuts(m *mark, slant float64) (pieces []*mark, score float64) {
	columns := make([][]image.Point, m.box.Dx()+int(slant*m.height())+1)
	for _, p := range m.pixels {
		x := p.X - m.box.Min.X + int(slant*float64(p.Y-m.box.Min.Y))
		columns[x] = append(columns[x], p)
	}
	// One cut is tried in each stretch, where it crosses the least ink.
	cuts := []int{0}
	stretch := max(2, m.box.Dy()/7)
	for from := stretch; from+2*stretch <= len(columns); from += stretch {
		thinnest := from
		for x := from; x < from+stretch; x++ {
			if len(columns[x]) < len(columns[thinnest]) {
				thinnest = x
			}
		}
		cuts = append(cuts, thinnest)
	}
	cuts = append(cuts, len(columns))

	scores, best := slices.Repeat([]float64{math.Inf(-1)}, len(cuts)), make([][]*mark, len(cuts))
	scores[0] = 0
	for to := 1; to < len(cuts); to++ {
		for from := range to {
			if math.IsInf(scores[from], -1) || from == 0 && to == len(cuts)-1 || float64(cuts[to]-cuts[from]) > 1.4*m.height() {
				continue
			}
			piece := m.with(slices.Concat(columns[cuts[from]:cuts[to]]...))
			if len(piece.pixels) == 0 || piece.height() < 0.6*m.height() || r.chance(piece) < 0.2 {
				continue
			}
			score := scores[from] + math.Log(r.plausibility(piece))
			if piece.straight() {
				score -= 2 * cutCost // nearly any digit has a stroke that would pass for a 1
			}
			if from > 0 {
				score -= cutCost + 0.15*max(0, float64(len(columns[cuts[from]]))/m.pen-1.5)
			}
			if score > scores[to] {
				scores[to], best[to] = score, append(slices.Clone(best[from]), piece)
			}
		}
	}
	return best[len(cuts)-1], scores[len(cuts)-1]
}
