package kernel

import (
	"math/bits"
	"unsafe"
)

// Listing the values that are not zero takes two passes, neither of which
// branches on a value: vectors set a bit for each, and a loop visits the bits.

const wordBits = 64

// A Lister holds one thread's scratch space for listing up to some number of values.
type Lister struct {
	masks     []uint64
	counts    []int32 // of the bits before each word of masks
	low, high []uint32
}

// NewLister has room for rows of n values.
func NewLister(n int) *Lister {
	words := Blocks(n)/wordBits + 2
	return &Lister{make([]uint64, words), make([]int32, words), make([]uint32, Vectors(n)), make([]uint32, Vectors(n))}
}

// list writes the entries of values, which are whole blocks, to t from a place on, and returns where they end.
func (l *Lister) list(t *Terms, place int, values []float32, labels []int32) int {
	require(len(values) <= min(len(labels), len(t.Index)-place), "row is too long")
	words := len(wholeBlocks(values))/wordBits + 1
	active.findNonZero(l.masks[:words], values)
	return place + pickAlong(at(first(t.Index), place), at(first(t.Value), place), l.masks[:words], l.counts[:words], first(values), first(labels))
}

func pickAlong(index, value unsafe.Pointer, masks []uint64, counts []int32, values, labels unsafe.Pointer) (count int) {
	for word, mask := range masks {
		*(*int32)(at(first(counts), word)) = int32(count)
		for ; mask != 0; mask &= mask - 1 {
			i := word*wordBits + bits.TrailingZeros64(mask)
			*(*uint32)(at(index, count)), *(*uint32)(at(value, count)) = *(*uint32)(at(labels, i)), *(*uint32)(at(values, i))
			count++
		}
	}
	return count
}

// SetRow makes row r of a [NewSparse] list the non-zero values, whose columns
// are their labels. The values are whole blocks.
func (l *Lister) SetRow(s Sparse, r int, values []float32, labels []int32) {
	s.Bounds[2*r+1] = int32(l.list(s.Terms, int(s.Bounds[2*r]), values, labels))
}

// Piece is the values from up to, but not including, to.
type Piece struct{ From, To uint32 }

// Stitch lists the non-zero values of each piece, one piece after another, with
// their labels as their columns. Piece r ends at to.Bounds[r+1]. The values are
// whole blocks, to must have room, and scratch needs room for all the values.
func (l *Lister) Stitch(to, scratch *Terms, values []float32, labels []int32, pieces []Piece) {
	require(len(pieces) < len(to.Bounds), "no room for bounds")
	l.list(scratch, 0, values, labels)
	active.stitch(to, scratch, l, pieces)
}

// Labels gives each value of a matrix a label: Base + Table[row·Down + column·Across].
type Labels struct {
	Table              []int32
	Down, Across, Base int
}

// AddColumns appends the non-zero values of each column of m, with their labels
// as their columns, to the same row of a [NewSparse], which must have room. That
// is how a matrix is transposed into a sparse one. The columns are whole vectors.
func (l *Lister) AddColumns(s Sparse, m Matrix, labels *Labels) {
	require(m.cols <= min(len(l.low), len(s.Rows)) && (m.rows-1)*labels.Down+(m.cols-1)*labels.Across < len(labels.Table), "no room for columns")
	for top := 0; top < m.rows; top += wordBits {
		middle, bottom := min(top+wordBits/2, m.rows), min(top+wordBits, m.rows)
		active.findNonZeroDown(l.low, m.Slice(top, middle))
		active.findNonZeroDown(l.high, m.Slice(middle, bottom))
		l.pickDown(s.Terms, m.Slice(top, bottom), labels, top)
	}
}

func (l *Lister) pickDown(t *Terms, m Matrix, labels *Labels, top int) {
	base, down := uint32(labels.Base), labels.Down
	for c := range m.cols {
		end := (*int32)(at(first(t.Bounds), 2*c+1))
		mask := uint64(intAt(first(l.low), c)) | uint64(intAt(first(l.high), c))<<32
		index, value := at(first(t.Index), int(*end)), at(first(t.Value), int(*end))
		column, table := at(m.data, c), at(first(labels.Table), top*down+c*labels.Across)
		*end += int32(bits.OnesCount64(mask))
		for ; mask != 0; mask &= mask - 1 {
			r := bits.TrailingZeros64(mask)
			*(*uint32)(index), *(*uint32)(value) = base+*(*uint32)(at(table, r*down)), *(*uint32)(at(column, r*m.stride))
			index, value = at(index, 1), at(value, 1)
		}
	}
}
