package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// onEachPath runs a test on the fastest path, and on the fallback if that is another.
func onEachPath(t *testing.T, test func(*testing.T, *rand.Rand)) {
	fastest := active
	defer func() { active = fastest }()
	for _, active = range slices.Compact([]*path{fastest, &lanePath}) {
		t.Run(active.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

const guard = -12345

// guarded returns n random values at a random alignment, a given share of them
// zero. The test fails if anything next to them is written.
func guarded(t *testing.T, random *rand.Rand, n int, zeros float64) []float32 {
	skip := 8 + random.IntN(8)
	all := slices.Repeat([]float32{guard}, skip+n+8)
	values := all[skip : skip+n : skip+n]
	for i := range values {
		if values[i] = float32(random.NormFloat64()); random.Float64() < zeros {
			values[i] = 0
		}
	}
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:skip], all[skip+n:]), func(v float32) bool { return v != guard }) {
			t.Errorf("a guard next to %d values was overwritten", n)
		}
	})
	return values
}

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}

func near(t *testing.T, what string, got []float32, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i])-want[i]) <= tolerance*(1+math.Abs(want[i]))) {
			t.Fatalf("%s[%d of %d] is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func count(n int) []int32 {
	s := make([]int32, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// sparseOf lists a dense rows × cols matrix.
func sparseOf(dense []float32, rows, cols int) Sparse {
	s, row := NewSparse(rows, cols), make([]float32, Blocks(cols))
	for r := range rows {
		copy(row, dense[r*cols:(r+1)*cols])
		s.SetRow(r, row, count(len(row)), make([]int32, len(row)))
	}
	return s
}

func TestProductsAtEveryWidthAndLength(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for vectors := 1; vectors <= 27; vectors++ {
			for inner := 1; inner <= 19; inner++ {
				const rows = 3
				cols := vectors * active.lanes
				stride := cols + random.IntN(3)
				a, b, c := guarded(t, random, rows*inner, 0.3), guarded(t, random, inner*stride, 0), guarded(t, random, rows*stride, 0)
				product, dots := guarded(t, random, rows*stride, 0), guarded(t, random, rows*inner, 0)
				wantProduct, wantDots, wantOuter := widen(product), widen(dots), widen(b)
				for r := range rows {
					for j := range cols {
						wantProduct[r*stride+j] = float64(c[r*stride+j])
						for k := range inner {
							x, w, d := float64(a[r*inner+k]), float64(b[k*stride+j]), float64(c[r*stride+j])
							wantProduct[r*stride+j] += x * w
							wantOuter[k*stride+j] += 0.5 * x * d
							if x != 0 {
								wantDots[r*inner+k] += d * w
							}
						}
					}
				}
				sparse, bs, cs := sparseOf(a, rows, inner), View(b, inner, cols, stride), View(c, rows, cols, stride)
				Multiply(View(product, rows, cols, stride), sparse, bs, cs)
				AddDots(View(dots, rows, inner, inner), sparse, cs, bs)
				AddOuter(bs, sparse, cs, 0.5)
				near(t, "Multiply", product, wantProduct, 1e-5)
				near(t, "AddDots", dots, wantDots, 2e-5)
				near(t, "AddOuter", b, wantOuter, 1e-5)
			}
		}
	})
}

func TestCompressAndStitch(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for n := 1; n < 200; n += 3 {
			for _, grain := range []int{1, active.lanes} {
				values := guarded(t, random, Blocks(n), random.Float64())
				values[random.IntN(n)] = float32(math.Copysign(0, -1))
				pieces := Sparse{Terms: NewTerms(len(values), len(values)+1)}
				Compress(pieces.Terms, values, count(len(values)), grain)
				var index []int32
				var value []float32
				for range 4 {
					to := random.IntN(len(values)/grain + 1)
					from := random.IntN(to + 1)
					pieces.Rows = append(pieces.Rows, Row{From: int32(from), To: int32(to)})
					for i := from * grain; i < to*grain; i++ {
						if values[i] != 0 {
							index, value = append(index, int32(i)), append(value, values[i])
						}
					}
				}
				whole := Sparse{NewTerms(len(index), 5), []Row{{To: 4}}}
				Stitch(whole.Terms, pieces)
				if gotIndex, gotValue := whole.Row(0); !slices.Equal(gotIndex, index) || !slices.Equal(gotValue, value) {
					t.Fatalf("length %d, grain %d: got %v %v, want %v %v", n, grain, gotIndex, gotValue, index, value)
				}
			}
		}
	})
}

func TestTransposes(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for range 100 {
			rows, cols := 1+random.IntN(20), 1+random.IntN(40)
			a, dense, sparse := guarded(t, random, rows*cols, 0.5), guarded(t, random, rows*cols, 0), NewSparse(cols, rows)
			Transpose(View(dense, cols, rows, rows), View(a, rows, cols, cols))
			cut := random.IntN(cols + 1)
			sparse.Transpose(sparseOf(a, rows, cols), cut, cols)
			sparse.Transpose(sparseOf(a, rows, cols), 0, cut)
			for c := range cols {
				listed := make([]float32, rows)
				index, value := sparse.Row(c)
				for k, r := range index {
					listed[r] += value[k]
				}
				for r := range rows {
					if want := a[r*cols+c]; dense[c*rows+r] != want || listed[r] != want {
						t.Fatalf("[%d,%d] of %d×%d: dense %v, sparse %v, want %v", r, c, rows, cols, dense[c*rows+r], listed[r], want)
					}
				}
			}
		}
	})
}

func TestCopyRuns(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for length := 1; length < 70; length++ {
			from, to, starts := Floats(100), Floats(3*length), []int32{7, int32(100 - length), 0}
			copy(from, guarded(t, random, 100, 0))
			CopyRuns(to, from, starts, length)
			if want := slices.Concat(from[7:7+length], from[100-length:], from[:length]); !slices.Equal(to, want) {
				t.Fatalf("length %d: got %v, want %v", length, to, want)
			}
		}
	})
}

func TestMaxPoolTakesTheFirstLargest(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		const windows = 50
		n := windows * active.lanes
		in, out, winners := guarded(t, random, 4*n, 0.6), guarded(t, random, n, 0), make([]int32, n)
		p := &Pooling{Right: n, Down: 2 * n, Labels: count(n), RightLabel: int32(n), DownLabel: int32(2 * n)}
		for w := range windows {
			p.Corners = append(p.Corners, int32(w*active.lanes))
		}
		MaxPool(out, winners, in, p)
		for i := range n {
			window := []float32{in[i], in[i+n], in[i+2*n], in[i+3*n]}
			if top := slices.Max(window); out[i] != top || int(winners[i]) != i+n*slices.Index(window, top) {
				t.Fatalf("window %d, %v: got %v from %d", i, window, out[i], winners[i])
			}
		}
	})
}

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
		"SGD":          {func(w, g, _, _ []float32) { SGD(w, g, step) }, func(w, g, c, d float64) four { return four{w - 0.3*(g/2+0.1*w), g, c, d} }},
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
