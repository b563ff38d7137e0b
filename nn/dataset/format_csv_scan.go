package dataset

import (
	"encoding/binary"
	"math/bits"
)

// scanBytes is the fast path for the usual pixels: one to three digits, each followed
// by the separator. It reads as many as it can, leaving at least the last, and returns
// how many, and their length. dst must be all zero, since runs of zeros are skipped.
//
// Taken branches are dear in wasm, so each turn of the loop takes up to four
// zeros and one more pixel, working on whole words with no branch but the exit.
func scanBytes(text []byte, separator byte, dst []byte) (count, length int) {
	fourZeros := (uint64(separator)<<8 | '0') * 0x0001_0001_0001_0001
	var at, column uint64
	for at+16 <= uint64(len(text)) {
		window := (*[16]byte)(text[at:])
		zeros := uint64(bits.TrailingZeros64(binary.LittleEndian.Uint64(window[:])^fourZeros)) / 16
		// Digits become their values. Every other byte gets a bit in its upper half.
		cell := uint64(binary.LittleEndian.Uint32(window[2*zeros:])) ^ 0x30303030
		digitBits := uint64(bits.TrailingZeros64((cell|(cell+0x06060606))&0xf0f0f0|1<<28)) & 24
		digitCount, follower := digitBits/8, cell>>digitBits&0xff^'0'
		// With the digits right-aligned in three bytes, one product sums 100a + 10b + c.
		digits := cell << ((24 - digitBits) & 24)
		value := (digits&0xff00ff)*(100<<16|1)>>16&0xffff + (digits>>8&0xff)*10
		if (follower^uint64(separator))|value>>8|(digitCount-1)>>8 != 0 || column+zeros >= uint64(len(dst)) {
			break
		}
		dst[column+zeros] = byte(value)
		at, column = at+2*zeros+digitCount+1, column+zeros+1
	}
	return int(column), int(at)
}

// numberRoom is how much text scanNumbers must see of a cell.
const numberRoom = 48

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// scanNumbers is the fast path for other numbers, each followed by the separator.
// It reads as many as it can, and returns how many, and their length.
//
// Most pixels are paper, so a cell is first compared with the one before, as four masked words.
func scanNumbers(text []byte, separator byte, dst []float64) (count, length int) {
	words := binary.LittleEndian
	for count < len(dst) && length+numberRoom <= len(text) {
		cell := (*[numberRoom]byte)(text[length:])
		value, size := scanNumber(cell, separator)
		if size == 0 {
			break
		}
		dst[count], count, length = value, count+1, length+size
		if size > 32 {
			continue
		}
		w0, w1, w2, w3 := words.Uint64(cell[0:]), words.Uint64(cell[8:]), words.Uint64(cell[16:]), words.Uint64(cell[24:])
		mask := &leadingBytes[size]
		m0, m1, m2, m3 := mask[0], mask[1], mask[2], mask[3]
		for count < len(dst) && length+32 <= len(text) {
			next := (*[32]byte)(text[length:])
			if (words.Uint64(next[0:])^w0)&m0|(words.Uint64(next[8:])^w1)&m1|(words.Uint64(next[16:])^w2)&m2|(words.Uint64(next[24:])^w3)&m3 != 0 {
				break
			}
			dst[count], count, length = value, count+1, length+size
		}
	}
	return count, length
}

// leadingBytes masks the first bytes of four words, for each number of them.
var leadingBytes = func() (masks [33][4]uint64) {
	for size := range masks {
		for i := range size {
			masks[size][i/8] |= 0xff << (i % 8 * 8)
		}
	}
	return masks
}()

// scanNumber reads a cell such as 0.5, "12" or -2.55e+02, and returns its size with
// the separator, or 0 for any other form. It ignores decimals after the 16th, so it may
// differ from strconv in the last bits. Whole numbers up to 255 are exact.
func scanNumber(cell *[numberRoom]byte, separator byte) (value float64, size int) {
	at := 0
	for at < 8 && cell[at] == ' ' {
		at++
	}
	quoted := cell[at] == '"'
	if quoted {
		at++
	}
	negative := cell[at] == '-'
	if negative {
		at++
	}
	mantissa, digits := leadingDigits(cell[at:])
	if at += digits; digits == 0 || digits > 3 {
		return 0, 0
	}
	decimals := 0
	if mark := cell[at]; mark == '.' || mark == ',' && separator != ',' {
		first, count := leadingDigits(cell[at+1:])
		mantissa, decimals, at = mantissa*uint64(powersOfTen[count])+first, count, at+1+count
		if count == 8 {
			second, count := leadingDigits(cell[at:])
			mantissa, decimals, at = mantissa*uint64(powersOfTen[count])+second, 8+count, at+count
			_, ignored := leadingDigits(cell[at:])
			at += ignored
		}
	}
	if cell[at]|0x20 == 'e' {
		sign, tens, ones := cell[at+1], cell[at+2]-'0', cell[at+3]-'0'
		if tens != 0 || ones > 9 || sign != '-' && (sign != '+' || ones > 2) {
			return 0, 0
		}
		decimals, at = decimals+int(ones)*(int(sign)-','), at+4 // the comma lies between + and -
	}
	if quoted && cell[at] == '"' {
		quoted, at = false, at+1
	}
	if quoted || cell[at] != separator || uint(decimals) >= uint(len(powersOfTen)) {
		return 0, 0
	}
	if value = float64(mantissa) / powersOfTen[decimals]; negative {
		value = -value
	}
	return value, at + 1
}

// leadingDigits reads up to eight digits at once, by adding neighbours in ever wider lanes.
func leadingDigits(text []byte) (value uint64, count int) {
	word := binary.LittleEndian.Uint64(text) ^ 0x3030303030303030
	count = bits.TrailingZeros64((word|(word+0x0606060606060606))&0xf0f0f0f0f0f0f0f0) / 8
	word <<= uint(64 - 8*count)
	word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
	word = (word*100 + word>>16) & 0x0000ffff0000ffff
	return (word*10000 + word>>32) & 0xffffffff, count
}
