package kernel

// Terms stores the non-zero entries of sparse matrices. Kernels read a little
// past the last entry, so make them with [NewTerms].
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
