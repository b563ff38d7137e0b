package recipe

import "github.com/inkling/inkling/nn"

func init() {
	addKeysBefore("seed",
		number("input-divisor", 1, 65536, func(r *Recipe) *float64 { return &r.InputDivisor },
			"What pixels, 0 to 255, are divided by.").neutral("255").does(scaleInput),
		number("input-floor", -1, 0.9, func(r *Recipe) *float64 { return &r.InputFloor },
			"The input that a blank pixel becomes; full ink stays at 1.").neutral("0"),
	)
}

// InputScale is what a pixel is multiplied by, before InputFloor is added.
func (r Recipe) InputScale() float64 { return (1 - r.InputFloor) / r.InputDivisor }

func scaleInput(r *Recipe, c *nn.Config, _ *nn.Training) {
	c.InputScale, c.InputOffset = float32(r.InputScale()), float32(r.InputFloor)
}
