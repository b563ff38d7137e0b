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
		NewLister(cols).SetRow(s, r, row, count(len(row)))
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
							if x != 0 && j == 0 {
								wantDots[r*inner+k] = 0
							}
							if x != 0 {
								wantDots[r*inner+k] += d * w
							}
						}
					}
				}
				sparse, bs, cs := sparseOf(a, rows, inner), View(b, inner, cols, stride), View(c, rows, cols, stride)
				Multiply(View(product, rows, cols, stride), sparse, bs, cs)
				Dots(View(dots, rows, inner, inner), sparse, cs, bs)
				AddOuter(bs, sparse, cs, 0.5)
				near(t, "Multiply", product, wantProduct, 1e-5)
				near(t, "Dots", dots, wantDots, 2e-5)
				near(t, "AddOuter", b, wantOuter, 1e-5)
			}
		}
	})
}

func TestStitchListsEachPiece(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for n := 1; n < 300; n++ {
			values := guarded(t, random, Blocks(n), random.Float64())
			values[random.IntN(n)] = float32(math.Copysign(0, -1))
			var pieces []Piece
			var index, ends []int32
			var value []float32
			for range 4 {
				to := len(values) - random.IntN(2)*random.IntN(len(values))
				from := random.IntN(to + 1)
				for i := from; i < to; i++ {
					if values[i] != 0 {
						index, value = append(index, int32(i)), append(value, values[i])
					}
				}
				pieces, ends = append(pieces, Piece{uint32(from), uint32(to)}), append(ends, int32(len(index)))
			}
			got := NewTerms(len(index), 5)
			NewLister(n).Stitch(got, NewTerms(len(values), 0), values, count(len(values)), pieces)
			if !slices.Equal(got.Index, index) || !slices.Equal(got.Value, value) || !slices.Equal(got.Bounds[1:], ends) {
				t.Fatalf("length %d: got %v, want %v %v %v", n, got, index, value, ends)
			}
		}
	})
}

func TestTransposes(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for rows := 1; rows < 140; rows++ {
			cols := Vectors(1 + random.IntN(20))
			a, dense, sparse := guarded(t, random, rows*cols, 0.5), guarded(t, random, rows*cols, 0), NewSparse(cols, rows)
			Transpose(View(dense, cols, rows, rows), View(a, rows, cols, cols))
			NewLister(cols).AddColumns(sparse, View(a, rows, cols, cols), &Labels{count(len(a)), cols, 1, 7})
			for c := range cols {
				var index []int32
				var value []float32
				for r := range rows {
					if want := a[r*cols+c]; dense[c*rows+r] != want {
						t.Fatalf("[%d,%d] of %d×%d is %v, want %v", r, c, rows, cols, dense[c*rows+r], want)
					} else if want != 0 {
						index, value = append(index, int32(7+r*cols+c)), append(value, want)
					}
				}
				if gotIndex, gotValue := sparse.Row(c); !slices.Equal(gotIndex, index) || !slices.Equal(gotValue, value) {
					t.Fatalf("column %d of %d×%d: got %v %v, want %v %v", c, rows, cols, gotIndex, gotValue, index, value)
				}
			}
		}
	})
}

func TestCopy(t *testing.T) {
	onEachPath(t, func(t *testing.T, random *rand.Rand) {
		for cols := active.lanes; cols < 70; cols += active.lanes {
			from, to := guarded(t, random, 2*cols+3, 0), guarded(t, random, 2*cols, 0)
			Copy(View(to, 2, cols, cols), View(from, 2, cols, cols+3))
			if want := slices.Concat(from[:cols], from[cols+3:]); !slices.Equal(to, want) {
				t.Fatalf("%d columns: got %v, want %v", cols, to, want)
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
