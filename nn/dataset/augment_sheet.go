package dataset

import "encoding/binary"

const (
	sheetSide = 256
	margin    = (sheetSide - MaxSide) / 2
)

// sheet is an image in the middle of blank paper. Any pair of bytes is a
// position on it, so a look-up needs no test for edges and no bounds check.
type sheet [sheetSide * (sheetSide + 2)]byte

// sheetPosition packs a position, or a step, as two fixed-point numbers in one
// word, so that one addition moves both: x has 16 fraction bits, and y sits
// 32 bits above it. They are rounded to the nearest.
func sheetPosition(x, y float64) uint64 {
	const bias = 1 << 30 // makes truncation round down for negative steps too
	return uint64((int64(y*65536+bias+0.5)-bias)<<32 + int64(x*65536+bias+0.5) - bias)
}

// resample fills rows × columns pixels of dst, whose rows are stride apart, from
// the positions start + row·down + column·across.
func (s *sheet) resample(dst []byte, stride, rows, columns int, start, across, down uint64) {
	for x := 0; x < columns&^3; x += 4 {
		at := start + uint64(x)*across
		for i, end := x, x+rows*stride; i < end; i += stride {
			p0, p1, p2, p3 := at, at+across, at+2*across, at+3*across
			binary.LittleEndian.PutUint32(dst[i:i+4], uint32(
				blend(s.neighbours(p0), p0)|blend(s.neighbours(p1), p1)<<8|
					blend(s.neighbours(p2), p2)<<16|blend(s.neighbours(p3), p3)<<24))
			at += down
		}
	}
	for x := columns &^ 3; x < columns; x++ {
		for y := range rows {
			at := start + uint64(x)*across + uint64(y)*down
			dst[y*stride+x] = byte(blend(s.neighbours(at), at))
		}
	}
}

// neighbours returns the four pixels around a position: the upper pair in the
// low half of the word, and the lower pair in the high half.
func (s *sheet) neighbours(at uint64) uint64 {
	i := uint64(uint16(at>>40&0xff00 | at>>16&0xff))
	return uint64(uint16(s[i])|uint16(s[i+1])<<8) | uint64(uint16(s[i+sheetSide])|uint16(s[i+sheetSide+1])<<8)<<32
}

// blend interpolates bilinearly with two multiplications: one mixes left and
// right in both rows at once, and one sums the weighted rows into the high half.
func blend(neighbours, at uint64) uint64 {
	const lanes = 0xff_0000_00ff
	towardsRight, towardsLower := at>>8&0xff, at>>40&0xff
	left, right := neighbours&lanes, neighbours>>8&lanes
	rows := left<<8 + (right-left)*towardsRight
	return (rows*((256-towardsLower)<<32|towardsLower) + 1<<47) >> 48
}
