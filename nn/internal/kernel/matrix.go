package kernel

import "unsafe"

const (
	floatBytes      = 4
	cacheLineFloats = 16
	blockVectors    = 4
)

// Vectors rounds n up to a whole number of vectors.
func Vectors(n int) int { return roundUp(n, active.lanes) }

// Blocks rounds n up to a whole number of blocks.
func Blocks(n int) int { return roundUp(n, blockVectors*active.lanes) }

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Floats returns n zeros that start on a cache line, with room behind them
// for kernels that move whole vectors past the end.
func Floats(n int) []float32 { return aligned[float32](n) }

// Ints is [Floats] for indexes.
func Ints(n int) []int32 { return aligned[int32](n) }

func aligned[T float32 | int32](n int) []T {
	const slack = 2 * cacheLineFloats
	s := make([]T, n+slack+cacheLineFloats)
	skip := int(-(uintptr(first(s)) / floatBytes) % cacheLineFloats)
	return s[skip : skip+n]
}

func first[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// at is the address of the i-th four-byte element from p.
func at(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, i*floatBytes) }

func intAt(p unsafe.Pointer, i int) int { return int(*(*int32)(unsafe.Add(p, i*floatBytes))) }

func floatAt(p unsafe.Pointer, i int) float32 { return *(*float32)(unsafe.Add(p, i*floatBytes)) }

func require(ok bool, what string) {
	if !ok {
		panic("kernel: " + what)
	}
}

// Matrix is a view of floats as rows. It has four words, so that it travels in registers.
type Matrix struct {
	data               unsafe.Pointer
	rows, cols, stride int
}

// View sees data as rows that start stride apart. Rows may overlap, and a
// stride of 0 repeats one row.
func View(data []float32, rows, cols, stride int) Matrix {
	require(stride >= 0 && (rows-1)*stride+cols <= cap(data), "view is larger than its data")
	return Matrix{first(data), rows, cols, stride}
}

// Repeat sees one row as any number of equal rows.
func Repeat(row []float32) Matrix { return Matrix{first(row), 1 << 30, len(row), 0} }

// NewMatrix returns zeros, with cols rounded up to vectors and each row padded to blocks.
func NewMatrix(rows, cols int) Matrix {
	stride := Blocks(cols)
	return View(Floats(rows*stride), rows, Vectors(cols), stride)
}

// NewSpreadMatrix is [NewMatrix] for a matrix that is read down its columns.
// Rows a large power of two apart would all compete for the same few cache sets.
func NewSpreadMatrix(rows, cols int) Matrix {
	stride := Blocks(cols)
	if stride%(8*cacheLineFloats) == 0 {
		stride += Blocks(cacheLineFloats)
	}
	return View(Floats(rows*stride), rows, Vectors(cols), stride)
}

// Rows is the number of rows.
func (m Matrix) Rows() int { return m.rows }

// Cols is the number of columns.
func (m Matrix) Cols() int { return m.cols }

// Stride is the distance from one row to the next.
func (m Matrix) Stride() int { return m.stride }

// Slice is the rows from up to, but not including, to.
func (m Matrix) Slice(from, to int) Matrix {
	if uint(from) > uint(to) || to > m.rows {
		panic("kernel: rows out of range")
	}
	return Matrix{at(m.data, from*m.stride), to - from, m.cols, m.stride}
}

// Row is row i with its padding. Like Flat, it is for rows that do not overlap.
func (m Matrix) Row(i int) []float32 {
	if uint(i) >= uint(m.rows) {
		panic("kernel: row out of range")
	}
	return unsafe.Slice((*float32)(at(m.data, i*m.stride)), m.stride)
}

// Flat is all the rows with their padding.
func (m Matrix) Flat() []float32 { return unsafe.Slice((*float32)(m.data), m.rows*m.stride) }

// Transpose writes the columns of m as the rows of out.
func Transpose(out, m Matrix) {
	cols := min(m.cols, out.rows) // the rest is padding
	require(m.rows <= out.cols, "transpose does not fit")
	for r := range m.rows {
		from, to, c := at(m.data, r*m.stride), at(out.data, r), 0
		move := func(c int) { *(*uint32)(at(to, c*out.stride)) = *(*uint32)(at(from, c)) }
		for ; c+4 <= cols; c += 4 {
			move(c)
			move(c + 1)
			move(c + 2)
			move(c + 3)
		}
		for ; c < cols; c++ {
			move(c)
		}
	}
}
