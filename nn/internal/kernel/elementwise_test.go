package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestElementwiseKernels(t *testing.T) {
	step := &Step{Scale: 0.5, Decay: 0.1, Keep: 0.9, Rate: 0.3, Lookahead: 0.2, Beta1: 0.8, Beta2: 0.7, Epsilon: 0.01}
	type four = [4]float64
	tests := map[string]struct {
		kernel func(a, b, c, d []float32)
		twin   func(a, b, c, d float64) four
	}{
		"Product": {func(a, b, c, _ []float32) { Product(a, b, c) }, func(_, b, c, d float64) four { return four{b * c, b, c, d} }},
		"ReLU":    {func(a, _, _, _ []float32) { ReLU(a) }, func(a, b, c, d float64) four { return four{max(a, 0), b, c, d} }},
		"Sigmoid": {func(a, _, _, _ []float32) { Sigmoid(a) }, func(a, b, c, d float64) four { return four{1 / (1 + math.Exp(-a)), b, c, d} }},
		"Tanh":    {func(a, _, _, _ []float32) { Tanh(a) }, func(a, b, c, d float64) four { return four{math.Tanh(a), b, c, d} }},
		"ReLUSlope": {func(a, b, _, _ []float32) { ReLUSlope(a, b) }, func(a, b, c, d float64) four {
			return four{a * min(1, math.Ceil(max(b, 0))), b, c, d}
		}},
		"SigmoidSlope": {func(a, b, _, _ []float32) { SigmoidSlope(a, b) }, func(a, b, c, d float64) four { return four{a * b * (1 - b), b, c, d} }},
		"TanhSlope":    {func(a, b, _, _ []float32) { TanhSlope(a, b) }, func(a, b, c, d float64) four { return four{a * (1 - b*b), b, c, d} }},
		"SGD":          {func(w, g, _, _ []float32) { SGD(w, g, step) }, func(w, g, c, d float64) four { return four{0.9*w - 0.3*g/2, g, c, d} }},
		"Momentum": {func(w, g, v, _ []float32) { Momentum(w, g, v, step) }, func(w, g, v, d float64) four {
			v = 0.8*v + g/2 + 0.1*w
			return four{w - 0.3*v - 0.2*(g/2+0.1*w), g, v, d}
		}},
		"Adam": {func(w, g, m, v []float32) { Adam(w, g, m, v, step) }, func(w, g, m, v float64) four {
			m, v = 0.8*m+g/2, 0.7*v+g*g/4
			return four{0.9*w - 0.3*m/(math.Sqrt(v)+0.01), g, m, v}
		}},
	}
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for name, test := range tests {
			for n := 0; n < 200; n += Blocks(1) {
				var got [4][]float32
				var want [4][]float64
				for k := range got {
					got[k], want[k] = guarded(t, random, n, 0.2), make([]float64, n)
				}
				for i := range n {
					got[3][i] *= got[3][i]
					for k, v := range test.twin(float64(got[0][i]), float64(got[1][i]), float64(got[2][i]), float64(got[3][i])) {
						want[k][i] = v
					}
				}
				test.kernel(got[0], got[1], got[2], got[3])
				for k := range got {
					near(t, name, got[k], want[k], 2e-6)
				}
			}
		}
	})
}

func TestExpAndFromBytesAtEveryLength(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for n := range 100 {
			in, bytes, out, floats := guarded(t, random, n, 0), make([]byte, n), guarded(t, random, n, 0), guarded(t, random, n, 0)
			for i := range in {
				in[i], bytes[i] = in[i]*25, byte(random.Uint32())
			}
			Exp(out, in, 0)
			FromBytes(floats, bytes, 0.5, 1)
			for i, x := range widen(in) {
				if want := math.Exp(max(-expLimit, min(x, expLimit))); math.Abs(float64(out[i])/want-1) > 4e-7 {
					t.Fatalf("e^%v is %v, want %v", x, out[i], want)
				}
				if floats[i] != float32(bytes[i])/2+1 {
					t.Fatalf("byte %d became %v", bytes[i], floats[i])
				}
			}
		}
	})
}

func TestSigmoidSaturatesAndKeepsNaN(t *testing.T) {
	onEachPath(t, func(t *testing.T, _ *rand.Rand) {
		values := Floats(Blocks(4))
		copy(values, []float32{float32(math.Inf(-1)), 1e30, float32(math.NaN())})
		Sigmoid(values)
		if values[0] > 1e-17 || values[1] != 1 || !math.IsNaN(float64(values[2])) {
			t.Errorf("got %v", values[:3])
		}
	})
}

func TestIdleOptimizerStateNeverBecomesDenormal(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		n, step := Blocks(1), &Step{Beta1: 0.9, Beta2: 0.9, Epsilon: 1e-8}
		mean, square, velocity := guarded(t, random, n, 0), slices.Repeat([]float32{1}, n), guarded(t, random, n, 0)
		for range 2000 {
			Adam(Floats(n), Floats(n), mean, square, step)
			Momentum(Floats(n), Floats(n), velocity, step)
			for _, v := range widen(slices.Concat(mean, square, velocity)) {
				if v != 0 && math.Abs(v) < 0x1p-126 {
					t.Fatalf("%v is denormal", v)
				}
			}
		}
	})
}
