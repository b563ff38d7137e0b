package inspect

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

// peak is the largest magnitude.
func peak(values []float32) (top float32) {
	for _, v := range values {
		if v = abs(v); v > top {
			top = v
		}
	}
	return top
}

// Ranked returns the places of up to most values, from the largest magnitude down; of equals, the first.
func Ranked(values []float32, most int) []int {
	best := make([]int, 0, most+1)
	for i, v := range values {
		at := len(best)
		for at > 0 && abs(v) > abs(values[best[at-1]]) {
			at--
		}
		if at < most {
			best = append(best, 0)
			copy(best[at+1:], best[at:])
			best[at] = i
			best = best[:min(most, len(best))]
		}
	}
	return best
}

// strongest is Ranked, with the places in ascending order.
func strongest(values []float32, most int) []int {
	places := Ranked(values, most)
	slices.Sort(places)
	return places
}

// number writes four significant digits.
func number(v float32) string { return digits(v, 4) }

func digits(v float32, significant int) string {
	if v == 0 {
		return "0" // never −0
	}
	return strings.ReplaceAll(strconv.FormatFloat(float64(v), 'g', significant, 32), "-", "−")
}

// factor is a number that follows an operator.
func factor(v float32) string {
	if v < 0 {
		return "(" + number(v) + ")"
	}
	return number(v)
}

// logSumExp is ln Σ exp(score), without overflow.
func logSumExp(scores []float32) float32 {
	top, sum := scores[0], 0.0
	for _, score := range scores {
		top = max(top, score)
	}
	for _, score := range scores {
		sum += math.Exp(float64(score - top))
	}
	return top + float32(math.Log(sum))
}
