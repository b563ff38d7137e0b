package sweep

import (
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/recipe"
)

// Classic is one of the experiments that readers of Rashid's book repeat.
type Classic struct {
	Name, Question string
	Sweep
}

// Classics lists the three: accuracy against rate, epochs and hidden size. They are meant for MNIST.
func Classics() []Classic {
	classic := func(name, question, changes, key, values string) Classic {
		base, _ := recipe.Parse("preset=rashid" + changes)
		return Classic{name, question, Sweep{Base: base, Key: key, Values: strings.Fields(values), Repeats: 3, OnTest: true}}
	}
	return []Classic{
		classic("Learning rate", "Do bigger steps learn more?", "", "rate", "0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9"),
		classic("Epochs", "Does going over it again help?", "&rate=0.4", "epochs", "1 2 3 4 5 6 7 8 9"),
		classic("Hidden size", "How many units are enough?", "", "layers", "10 25 50 100 200"),
	}
}

// IsClassic reports whether the sweep is one of the [Classics], whatever its values, seed and repeats.
func (s Sweep) IsClassic() bool {
	return slices.ContainsFunc(Classics(), func(c Classic) bool {
		c.Base.Seed = s.Base.Seed
		return c.Key == s.Key && c.Base == s.Base
	})
}
