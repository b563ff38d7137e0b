package recipe

import (
	"fmt"
	"strconv"
	"strings"
)

// RateChange sets a new rate once a run has seen so many samples.
type RateChange struct {
	Samples int
	Rate    float64
}

// Changes lists the recipe's changes of rate, in order.
func (r Recipe) Changes() []RateChange {
	changes, _ := parseRateChanges(r.RateChanges)
	return changes
}

func parseRateChanges(text string) (changes []RateChange, err error) {
	if text == "" || text == "none" {
		return nil, nil
	}
	for pair := range strings.SplitSeq(text, ",") {
		samplesText, rateText, _ := strings.Cut(strings.TrimSpace(pair), ":")
		samples, samplesErr := strconv.Atoi(samplesText)
		rate, rateErr := strconv.ParseFloat(rateText, 64)
		if samplesErr != nil || rateErr != nil || samples < 0 || !(rate >= minRate && rate <= maxRate) {
			return nil, fmt.Errorf("%.30q is not a count of samples and a positive rate, such as 30000:0.05", pair)
		}
		if len(changes) > 0 && samples <= changes[len(changes)-1].Samples {
			return nil, fmt.Errorf("the counts of samples must rise, and %d does not", samples)
		}
		changes = append(changes, RateChange{samples, rate})
	}
	return changes, nil
}

func formatRateChanges(changes []RateChange) string {
	if len(changes) == 0 {
		return "none"
	}
	pairs := make([]string, len(changes))
	for i, c := range changes {
		pairs[i] = fmt.Sprint(c.Samples, ":", c.Rate)
	}
	return strings.Join(pairs, ",")
}

func tidyRateChanges(text string) (string, error) {
	changes, err := parseRateChanges(text)
	return formatRateChanges(changes), err
}
