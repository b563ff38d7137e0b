package reading

import (
	"math"

	"github.com/inkling/inkling/nn/ink"
)

// bands is how many level slices two neighbours are compared in.
const bands = 16

// clearance is the narrowest level gap between two neighbours, and negative where they
// cross. Unlike the gap between their boxes, it does not shrink when the writing slants.
func clearance(left, right *group, both ink.Bounds) float64 {
	leftEdge, rightEdge := reach(left.strokes, both, 1), reach(right.strokes, both, -1)
	narrowest := math.Inf(1)
	for band := range bands {
		for other := max(band-1, 0); other <= min(band+1, bands-1); other++ {
			if gap := -rightEdge[other] - leftEdge[band]; gap < narrowest {
				narrowest = gap
			}
		}
	}
	if math.IsInf(narrowest, 1) { // one is above the other
		return left.box.Distance(right.box)
	}
	return narrowest
}

// reach returns, for each band of the box, the largest value of direction·x that the ink has there.
func reach(strokes ink.Drawing, box ink.Bounds, direction float64) (edge [bands]float64) {
	for band := range edge {
		edge[band] = math.Inf(-1)
	}
	perUnit := bands / box.Height()
	for _, stroke := range strokes {
		from := stroke[0]
		for _, to := range stroke {
			// A quick hand leaves points several bands apart.
			steps := 1
			if crossed := math.Abs(to.Y-from.Y) * perUnit; crossed <= bands {
				steps += int(2 * crossed)
			}
			for step := 1; step <= steps; step++ {
				along := float64(step) / float64(steps)
				x, y := direction*(from.X+along*(to.X-from.X)), (from.Y+along*(to.Y-from.Y)-box.Low.Y)*perUnit
				if band := min(max(int(y), 0), bands-1); x > edge[band] {
					edge[band] = x
				}
			}
			from = to
		}
	}
	return edge
}
