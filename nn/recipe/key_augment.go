package recipe

import (
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

func init() {
	addKeysBefore("dropout", when(isNetwork,
		choice("augment", fixed("none", "affine", "elastic"), func(r *Recipe) *string { return &r.Augment },
			"Turn, slant, stretch and shift each training picture a little, differently every time; elastic also bends it and changes its strokes' width.").
			neutral("none").does(augment),
		number("augment-strength", 0, 3, func(r *Recipe) *float64 { return &r.AugmentStrength },
			"How much augmentation changes a picture; 1 is the usual amount.").neutral("1").when(func(r *Recipe) bool { return r.Augment != "none" }),
	)...)
}

func augment(r *Recipe, c *nn.Config, t *nn.Training) {
	switch r.Augment {
	case "elastic":
		t.NewAugmenter = func() nn.Augmenter { return dataset.NewElastic(c.Height, c.Width, r.AugmentStrength) }
	case "affine":
		t.NewAugmenter = func() nn.Augmenter { return dataset.NewAffine(c.Height, c.Width, r.AugmentStrength) }
	}
}
