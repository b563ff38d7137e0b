package chart

import (
	"math"
	"strconv"
)

// Axis is a linear scale with a tick at each multiple of Step.
type Axis struct {
	Name           string
	Min, Max, Step float64
	Percent        bool // label 0.5 as 50%
}

// Span returns an axis from low to high with a handful of round ticks. An empty range is widened.
func Span(low, high float64) Axis {
	const mostIntervals = 5
	if !(high > low) || math.IsInf(high-low, 0) {
		low, high = 0, 1
	}
	rough := (high - low) / mostIntervals
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * unit
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*unit >= rough*(1-slack) {
			step = multiple * unit
		}
	}
	return Axis{Min: low, Max: high, Step: step}
}

const slack = 1e-9 // for quotients such as 0.3/0.1

// rounded widens the axis to begin and end on a tick.
func (a Axis) rounded() Axis {
	a.Min, a.Max = math.Floor(a.Min/a.Step+slack)*a.Step, math.Ceil(a.Max/a.Step-slack)*a.Step
	return a
}

// ticks returns the multiples of Step that lie on the axis.
func (a Axis) ticks() []float64 {
	var ticks []float64
	for i := int(math.Ceil(a.Min/a.Step - slack)); float64(i) <= a.Max/a.Step+slack; i++ {
		ticks = append(ticks, float64(i)*a.Step)
	}
	return ticks
}

// Text labels a tick.
func (a Axis) Text(tick float64) string {
	const digits = 6 // hides the rounding error of a multiple
	if a.Percent {
		return strconv.FormatFloat(100*tick, 'g', digits, 64) + "%"
	}
	return strconv.FormatFloat(tick, 'g', digits, 64)
}

func (a Axis) fraction(value float64) float64 { return (value - a.Min) / (a.Max - a.Min) }
