package kernel

import (
	"math"
	"slices"
)

// Terms stores the non-zero entries of sparse matrices.
type Terms struct {
	Index  []int32 // the column of each entry
	Value  []float32
	Bounds []int32 // places in Index and Value where rows begin and end
}

// NewTerms has room for the given numbers of entries and bounds.
func NewTerms(entries, bounds int) *Terms {
	return &Terms{Ints(entries), Floats(entries), Ints(bounds)}
}

// Row picks the entries from Bounds[From] up to Bounds[To], and adds Shift to
// their columns. A table of rows is built once, and outlives the entries.
type Row struct{ From, To, Shift int32 }

// Sparse is a matrix that lists only its non-zero entries. Rows may share entries.
type Sparse struct {
	*Terms
	Rows []Row
}

// NewSparse returns empty rows that each have their own room for cols entries,
// so that they can be filled in any order, and by different goroutines.
func NewSparse(rows, cols int) Sparse {
	room := Blocks(cols) + 1 // odd, to spread the rows over the cache
	s := Sparse{NewTerms(rows*room, 2*rows), make([]Row, rows)}
	for r := range s.Rows {
		s.Rows[r] = Row{From: int32(2 * r), To: int32(2*r + 1)}
		s.Bounds[2*r], s.Bounds[2*r+1] = int32(r*room), int32(r*room)
	}
	return s
}

// Ones returns the given number of rows of cols ones. Multiplying by it sums rows.
func Ones(rows, cols int) Sparse {
	s := Sparse{NewTerms(cols, 2), make([]Row, rows)}
	for i := range cols {
		s.Index[i], s.Value[i] = int32(i), 1
	}
	for r := range s.Rows {
		s.Rows[r].To = 1
	}
	s.Bounds[1] = int32(cols)
	return s
}

// Prefixes returns n+1 rows, of which row r has r ones. Multiplying by it sums the first r rows.
func Prefixes(n int) Sparse {
	s := Ones(n+1, n)
	s.Bounds = Ints(n + 1)
	for r := range s.Rows {
		s.Rows[r].To, s.Bounds[r] = int32(r), int32(r)
	}
	return s
}

// Slice is the rows from up to, but not including, to.
func (s Sparse) Slice(from, to int) Sparse { return Sparse{s.Terms, s.Rows[from:to]} }

// Row lists the entries of row r.
func (s Sparse) Row(r int) (index []int32, value []float32) {
	from, to := s.Bounds[s.Rows[r].From], s.Bounds[s.Rows[r].To]
	return s.Index[from:to], s.Value[from:to]
}

// Truncate keeps the first n entries of every row.
func (s Sparse) Truncate(n int) {
	bounds := s.Bounds
	for _, row := range s.Rows {
		bounds[row.To] = bounds[row.From] + int32(n)
	}
}

// SetRow makes row r of a [NewSparse] list the non-zero values, whose columns are labels.
// The values are whole blocks. The kernel uses marks, one for each value, as scratch.
func (s Sparse) SetRow(r int, values []float32, labels, marks []int32) {
	from := int(s.Bounds[2*r])
	require(len(values) <= min(len(labels), len(marks), len(s.Index)-from), "row is too long")
	s.Bounds[2*r+1] = int32(active.compress(s.Terms, from, wholeBlocks(values), labels, marks))
}

// Compress lists the non-zero values in t, each with its label as its index.
// Afterwards t.Bounds[i] counts the entries that came from values[:i*grain].
// The values are whole blocks; grain is 1 or the width of a vector.
func Compress(t *Terms, values []float32, labels []int32, grain int) {
	n := len(wholeBlocks(values))
	require(n <= min(len(labels), len(t.Index)) && n/grain < len(t.Bounds), "no room to compress")
	if grain == active.lanes {
		active.compress(t, 0, values, labels, t.Bounds[1:])
		return
	}
	require(grain == 1, "grain is neither 1 nor a vector")
	index, value, marks, from, label := first(t.Index), first(t.Value), first(t.Bounds[1:]), first(values), first(labels)
	count := 0
	keep := func(i int) {
		bits := *(*uint32)(at(from, i))
		*(*uint32)(at(value, count)) = bits
		*(*int32)(at(index, count)) = *(*int32)(at(label, i))
		count += int((uint64(bits&math.MaxInt32) + math.MaxInt32) >> 31) // 1 unless zero, without a branch
		*(*int32)(at(marks, i)) = int32(count)
	}
	for i := 0; i < n; i += blockVectors {
		keep(i)
		keep(i + 1)
		keep(i + 2)
		keep(i + 3)
	}
}

// Deal appends entries to the rows of a [NewSparse], which is how a sparse
// matrix is transposed. The low bits of each label name the row, and the rest,
// added to column, the column. The rows must have room.
func (s Sparse) Deal(labels []int32, values []float32, bits uint, column int) {
	index, value, ends := first(s.Index), first(s.Value), first(s.Bounds[1:])
	from, label := first(values[:len(labels)]), first(labels)
	mask := 1<<(bits&31) - 1
	deal := func(i int) {
		l := intAt(label, i)
		end := (*int32)(at(ends, 2*(l&mask)))
		place := int(*end)
		*end++
		*(*int32)(at(index, place)) = int32(l>>(bits&31) + column)
		*(*uint32)(at(value, place)) = *(*uint32)(at(from, i))
	}
	i := 0
	for ; i+4 <= len(labels); i += 4 {
		deal(i)
		deal(i + 1)
		deal(i + 2)
		deal(i + 3)
	}
	for ; i < len(labels); i++ {
		deal(i)
	}
}

// Transpose sets the rows of a [NewSparse] from up to, but not including, to,
// to the same columns of a. The columns in each row of a must ascend.
func (s Sparse) Transpose(a Sparse, from, to int) {
	s.Slice(from, to).Truncate(0)
	for r := range a.Rows {
		index, value := a.Row(r)
		start, end := 0, len(index)
		if from > 0 {
			start, _ = slices.BinarySearch(index, int32(from))
		}
		if to < len(s.Rows) {
			end, _ = slices.BinarySearch(index, int32(to))
		}
		s.Deal(index[start:end], value[start:end], 31, r)
	}
}
