package dataset

import (
	"encoding/binary"
	"math/bits"
)

// maxPlainLabel is the longest label that scanPlainRow takes.
const maxPlainLabel = 16

// plainRowRoom is how much text scanPlainRow wants to see for an image of that size.
func plainRowRoom(pixels int) int { return maxPlainLabel + 4*pixels + 32 }

// scanPlainRow is the fast path for the usual row: an unquoted label, then
// pixels of one to three digits, with nothing but the separator between them.
// It returns where the line ends. image must be all zero, since runs of zeros
// are skipped; if ok is false, it may hold anything.
//
// Taken branches are dear in wasm, so each turn of the loop takes up to four
// zeros and one more pixel, working on whole words with no branch but the exit.
func scanPlainRow(text []byte, separator byte, image []byte) (label []byte, end int, ok bool) {
	start := 0
	for start < min(len(text), maxPlainLabel) && text[start] >= '0' && text[start] != separator {
		start++
	}
	if start == 0 || start >= len(text) || text[start] != separator {
		return nil, 0, false
	}

	fourZeros := (uint64(separator)<<8 | '0') * 0x0001_0001_0001_0001
	at, column := uint64(start+1), uint64(0)
	var length, value, follower uint64
	for {
		if at+16 > uint64(len(text)) {
			return nil, 0, false
		}
		window := (*[16]byte)(text[at:])
		zeros := uint64(bits.TrailingZeros64(binary.LittleEndian.Uint64(window[:])^fourZeros)) / 16
		// Digits become their values. Every other byte gets a bit in its upper half.
		cell := uint64(binary.LittleEndian.Uint32(window[2*zeros:])) ^ 0x30303030
		digitBits := uint64(bits.TrailingZeros64((cell|(cell+0x06060606))&0xf0f0f0|1<<28)) & 24
		length, follower = digitBits/8, cell>>digitBits&0xff^'0'
		// With the digits right-aligned in three bytes, one product sums 100a + 10b + c.
		digits := cell << ((24 - digitBits) & 24)
		value = (digits&0xff00ff)*(100<<16|1)>>16&0xffff + (digits>>8&0xff)*10
		at += 2*zeros + length + 1
		column += zeros
		if (follower^uint64(separator))|value>>8|(length-1)>>8 != 0 || column >= uint64(len(image)) {
			break
		}
		image[column] = byte(value)
		column++
	}

	// The row must have stopped at its line end: after the last pixel, or after a trailing separator.
	if follower != '\n' && follower != '\r' {
		return nil, 0, false
	}
	if length > 0 && value <= 255 && column == uint64(len(image)-1) {
		image[column] = byte(value)
		return text[:start], int(at - 1), true
	}
	return text[:start], int(at - 1), length == 0 && column == uint64(len(image))
}
