package kernel

import (
	"math"
	"unsafe"
)

func fromBytes(out []float32, in []byte, scale, offset float32) {
	s, o := splat(scale), splat(offset)
	for i := 0; i < len(in); i += 2 * lanes { // the caller's pixels have no room behind them for a pointer to step into
		to, from := at(first(out), i), unsafe.Add(first(in), i)
		store(to, 0, loadBytes(from, 0).Mul(s).Add(o))
		store(to, 1, loadBytes(from, 1).Mul(s).Add(o))
	}
	leave()
}

func product(out, a, b []float32) {
	for i := range len(out) / lanes {
		store(first(out), i, load(first(a), i).Mul(load(first(b), i)))
	}
	leave()
}

func relu(values []float32) { reluSlope(values, values) }

func reluSlope(errors, outputs []float32) {
	zero := splat(0)
	for i := 0; i < len(errors); i += blockVectors * lanes {
		e, a := at(first(errors), i), at(first(outputs), i)
		store(e, 0, load(e, 0).Masked(load(a, 0).Greater(zero)))
		store(e, 1, load(e, 1).Masked(load(a, 1).Greater(zero)))
		store(e, 2, load(e, 2).Masked(load(a, 2).Greater(zero)))
		store(e, 3, load(e, 3).Masked(load(a, 3).Greater(zero)))
	}
	leave()
}

// exponentials sets out = e^(in·scale + shift), whole vectors only. It writes
// the exponent as k·ln 2 + r, takes e^r from its series and adds k to the
// exponent bits.
func exponentials(out, in []float32, scale, shift float32) {
	const (
		rounder = 3 << 22     // adding this leaves the nearest integer in the low bits
		ln2High = 0.693359375 // few bits, so that k times it is exact
		ln2Low  = math.Ln2 - ln2High
	)
	for i := range len(in) / lanes {
		x := load(first(in), i).MulAdd(splat(scale), splat(shift))
		x = splat(expLimit).IfElse(x.Greater(splat(expLimit)), x)
		x = splat(-expLimit).IfElse(splat(-expLimit).Greater(x), x)
		rounded := x.MulAdd(splat(math.Log2E), splat(rounder))
		k := rounded.Sub(splat(rounder))
		r := k.MulAdd(splat(-ln2Low), k.MulAdd(splat(-ln2High), x))
		series := r.MulAdd(splat(1.0/720), splat(1.0/120)).MulAdd(r, splat(1.0/24)).MulAdd(r, splat(1.0/6))
		series = series.MulAdd(r, splat(0.5)).MulAdd(r, splat(1)).MulAdd(r, splat(1))
		// Multiplying, where adding bits would do, lets a NaN through.
		store(first(out), i, series.Mul(addBits(splat(1), shiftToExponent(rounded))))
	}
	leave()
}

func exp(out, in []float32, shift float32) {
	exponentials(out, in, 1, shift)
	if len(in)%lanes != 0 {
		exponentials(out[len(in)-lanes:], in[len(in)-lanes:], 1, shift)
	}
}

// logistic sets each value to height/(1 + e^(−height·value)) − drop.
func logistic(values []float32, height, drop float32) {
	exponentials(values, values, -height, 0)
	one, h, d := splat(1), splat(height), splat(drop)
	for i := range len(values) / lanes {
		store(first(values), i, h.Div(one.Add(load(first(values), i))).Sub(d))
	}
	leave()
}

func sigmoid(values []float32) { logistic(values, 1, 0) }

func tanh(values []float32) { logistic(values, 2, 1) }

// quadraticSlope multiplies errors by (output+lift)·(1−output).
func quadraticSlope(errors, outputs []float32, lift float32) {
	one, l := splat(1), splat(lift)
	for i := range len(errors) / lanes {
		a := load(first(outputs), i)
		store(first(errors), i, load(first(errors), i).Mul(a.Add(l).Mul(one.Sub(a))))
	}
	leave()
}

func sigmoidSlope(errors, outputs []float32) { quadraticSlope(errors, outputs, 0) }

func tanhSlope(errors, outputs []float32) { quadraticSlope(errors, outputs, 1) }
