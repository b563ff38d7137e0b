package nn

// Schedule changes the rate in the course of a run.
type Schedule struct {
	Name string
	// Factor multiplies the rate, given how much of the run is done, from 0 to 1.
	Factor func(done float64) float64
}

func (s *Schedule) String() string { return s.Name }

// The built-in schedules.
var (
	// Constant keeps the rate as it is.
	Constant = &Schedule{"constant", func(float64) float64 { return 1 }}
	// OneCycle climbs from zero to the rate in the first fifth of the run, and falls back to zero in the rest.
	OneCycle = &Schedule{"one-cycle", func(done float64) float64 {
		const peak = 0.2
		return min(done/peak, (1-done)/(1-peak))
	}}
)

// Schedules holds the schedules that recipes can name.
var Schedules = newRegistry("schedule", Constant, OneCycle)
