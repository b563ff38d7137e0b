package nn

import (
	"math"
	"math/rand/v2"
)

// Init is a way to choose the weights that a network starts from.
type Init struct {
	Name string
	// Weight and Bias draw one value each. If Bias is nil, biases start at zero.
	Weight, Bias func(random *rand.Rand, fan Fan) float64
}

// Fan is what an [Init] may know of a layer.
type Fan struct {
	In, Out    int // how many values a unit sees, and how many units see a value
	FirstUnits int // the size of the network's first layer
	Activation *Activation
}

func (i *Init) String() string { return i.Name }

// The built-in initialisations.
var (
	// Glorot draws evenly from ±√(6/(in+out)), which keeps signals and errors about the same size in every layer.
	Glorot = &Init{Name: "glorot", Weight: func(r *rand.Rand, f Fan) float64 { return uniform(r, 6/float64(f.In+f.Out)) }}
	// He draws evenly from ±√(6/in), which makes up for the half that ReLU zeroes.
	He = &Init{Name: "he", Weight: func(r *rand.Rand, f Fan) float64 { return uniform(r, 6/float64(f.In)) }}
	// Normal draws weights and biases from N(0, 1), as Nielsen's book does at first.
	Normal = &Init{Name: "normal", Weight: normal, Bias: normal}
	// RashidInit draws all weights from N(0, σ = hidden^−½).
	RashidInit = &Init{Name: "rashid", Weight: func(r *rand.Rand, f Fan) float64 {
		return r.NormFloat64() / math.Sqrt(float64(f.FirstUnits))
	}}
	// SklearnInit is Glorot's for the biases too, with 2 in place of 6 for sigmoid units.
	SklearnInit = &Init{Name: "sklearn", Weight: sklearnDraw, Bias: sklearnDraw}
)

// Inits holds the initialisations that recipes can name.
var Inits = newRegistry("initialisation", Glorot, He, Normal, RashidInit, SklearnInit)

func uniform(random *rand.Rand, limitSquared float64) float64 {
	return (2*random.Float64() - 1) * math.Sqrt(limitSquared)
}

func normal(random *rand.Rand, _ Fan) float64 { return random.NormFloat64() }

func sklearnDraw(random *rand.Rand, f Fan) float64 {
	if f.Activation == Sigmoid {
		return uniform(random, 2/float64(f.In+f.Out))
	}
	return Glorot.Weight(random, f)
}

func (n *Network) initialise() {
	c := &n.config
	for l, layer := range n.learners {
		p := layer.parameters()
		fan := Fan{In: p.inputs(), Out: p.units(), FirstUnits: n.learners[0].parameters().units(), Activation: c.Activation}
		for _, side := range p.shape[:len(p.shape)-2] {
			fan.Out *= side
		}
		source := stream(c.Seed, forWeights, l)
		random := rand.New(&source)
		for i := range p.inputs() {
			row := p.row(i)
			for j := range row {
				row[j] = float32(c.Init.Weight(random, fan))
			}
		}
		for j := 0; p.biased && c.Init.Bias != nil && j < p.units(); j++ {
			p.biases[j] = float32(c.Init.Bias(random, fan))
		}
	}
	n.refresh()
}
