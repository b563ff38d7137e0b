package reading

import "slices"

// sureFrom is the least probability at which a guess is given as the answer.
const sureFrom = 0.5

// Sure reports whether the likeliest class is likely enough to stand as the answer.
func Sure(probabilities []float32) bool {
	return len(probabilities) > 0 && slices.Max(probabilities) >= sureFrom
}

// flattestDigit is the least height of a digit, as a share of its width.
const flattestDigit = 0.4
