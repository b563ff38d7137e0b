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

// Bytes is the memory of values that hold no pointers.
func Bytes[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(first(values)), len(values)*int(unsafe.Sizeof(one)))
}

func first[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// at is the address of the i-th four-byte element from p.
// Loops stop on an address just past their data, which the race detector would refuse.
//
//go:nocheckptr
func at(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, i*floatBytes) }

func intAt(p unsafe.Pointer, i int) int { return int(*(*uint32)(unsafe.Add(p, i*floatBytes))) }

func floatAt(p unsafe.Pointer, i int) float32 { return *(*float32)(unsafe.Add(p, i*floatBytes)) }

// rowOf is the start of a row. Negating the stride keeps the compiler from
// merging this sum into the address of every vector, which costs two instructions each.
// A shifted or looked-ahead row may lie outside the matrix; it is never read, and
// lives only inside a kernel, which calls nothing and so never meets the collector.
//
//go:nocheckptr
func rowOf(base unsafe.Pointer, row, negatedStride int) unsafe.Pointer {
	return unsafe.Add(base, -(row * negatedStride))
}

// lesser is min without a branch.
func lesser(a, b int) int { return b + (a-b)&((a-b)>>63) }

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

// Columns is the columns from up to, but not including, to.
func (m Matrix) Columns(from, to int) Matrix {
	require(uint(from) <= uint(to) && to <= m.cols, "columns out of range")
	return Matrix{at(m.data, from), m.rows, to - from, m.stride}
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

// Windows has a row of cols that starts at each float of m. The last few run
// into the room that [Floats] leaves, so a product may use only whole ones, plus padding.
func (m Matrix) Windows(cols int) Matrix { return Matrix{m.data, m.rows * m.stride, cols, 1} }

// Transpose writes the columns of m as the rows of out.
func Transpose(out, m Matrix) {
	cols := min(m.cols, out.rows) // the rest is padding
	require(m.rows <= out.cols, "transpose does not fit")
	for r := range m.rows {
		from, to := at(m.data, r*m.stride), at(out.data, r)
		for range cols {
			*(*uint32)(to) = *(*uint32)(from)
			from, to = at(from, 1), at(to, out.stride)
		}
	}
}
