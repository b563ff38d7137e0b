package nn

import (
	"math"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Activation is the function that a unit applies to its weighted sum z.
// To make your own, fill in the three exported fields. To name it in a recipe or
// save it in a model file, add it to [Activations], also in each program that loads the file.
type Activation struct {
	Name     string // lower-case letters, digits and hyphens
	Function func(z float32) float32
	// Slope is the derivative at z. It also gets a = Function(z), as many are simpler in terms of a.
	Slope func(z, a float32) float32

	// The built-in ones work on whole vectors, in place.
	apply      func(values []float32)
	applySlope func(errors, outputs []float32)
	increasing bool
	zeroIsFlat bool
	liftsZero  bool // Function(0) ≠ 0
}

func (a *Activation) String() string { return a.Name }

// The built-in activations.
var (
	Sigmoid = &Activation{
		Name:     "sigmoid",
		Function: func(z float32) float32 { return float32(1 / (1 + math.Exp(-float64(z)))) },
		Slope:    func(_, a float32) float32 { return a * (1 - a) },
		apply:    kernel.Sigmoid, applySlope: kernel.SigmoidSlope, increasing: true, zeroIsFlat: true, liftsZero: true,
	}
	Tanh = &Activation{
		Name:     "tanh",
		Function: func(z float32) float32 { return float32(math.Tanh(float64(z))) },
		Slope:    func(_, a float32) float32 { return 1 - a*a },
		apply:    kernel.Tanh, applySlope: kernel.TanhSlope, increasing: true,
	}
	ReLU = &Activation{
		Name:     "relu",
		Function: func(z float32) float32 { return max(z, 0) },
		Slope: func(z, _ float32) float32 {
			if z > 0 {
				return 1
			}
			return 0
		},
		apply: kernel.ReLU, applySlope: kernel.ReLUSlope, increasing: true, zeroIsFlat: true,
	}
)

// Activations holds the activations that recipes and model files can name.
var Activations = newRegistry("activation", Sigmoid, Tanh, ReLU)

// addActivation follows a layer with its activation, if it has one.
func (b *builder) addActivation() {
	f, z := b.activation(), b.last
	if f == nil {
		return
	}
	a := newSignal(z.Shape)
	a.zeroIsFlat = f.zeroIsFlat
	b.add(&activation{Activation: f, z: z, a: a}, a)
}

// activation computes a = f(z). The two signals share their errors, and their
// values too if f is built in.
type activation struct {
	*Activation
	z, a   *signal
	places []int32   // of the values that are not padding
	live   []float32 // 1 at those places, and 0 in the padding
}

func (f *activation) allocate(r room) {
	f.a.values, f.a.errors = f.z.values, f.z.errors
	f.places = table(f.z.Size(), f.z.place)
	switch {
	case f.apply == nil:
		f.a.values = kernel.NewSpreadMatrix(r.batch, f.z.size())
	case f.liftsZero:
		f.live = kernel.Floats(f.z.values.Stride())
		for _, place := range f.places {
			f.live[place] = 1
		}
	}
}

func (f *activation) forward(s span) {
	if f.apply == nil {
		for i := s.from; i < s.to; i++ {
			z, a := f.z.values.Row(i), f.a.values.Row(i)
			for _, j := range f.places {
				a[j] = f.Function(z[j])
			}
		}
		return
	}
	f.apply(s.of(f.a.values).Flat())
	for i := s.from; f.liftsZero && i < s.to; i++ {
		a := f.a.values.Row(i)
		kernel.Product(a, a, f.live)
	}
}

// backward computes ∂z = ∂a ⊙ f′(z).
func (f *activation) backward(s span) {
	if f.apply != nil {
		f.applySlope(s.of(f.a.errors).Flat(), s.of(f.a.values).Flat())
		return
	}
	for i := s.from; i < s.to; i++ {
		z, a, errors := f.z.values.Row(i), f.a.values.Row(i), f.a.errors.Row(i)
		for _, j := range f.places {
			errors[j] *= f.Slope(z[j], a[j])
		}
	}
}
