package dataset

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Checksum identifies the size, pixels and labels of the samples, in their order.
// It is the same whatever lossless form they were read from. It guards against
// accidents, not forgery. Model files store it, so it must never change.
func (s *Set) Checksum() string {
	sum := fold(0, fmt.Appendf(nil, "%d %d %q", s.Height, s.Width, s.Classes))
	return fmt.Sprintf("%016x", fold(fold(sum, s.Labels), s.Pixels))
}

// fold mixes data into sum, 64 bytes a turn in four independent lanes. The
// standard hashes take a byte or a call at a time in wasm, which is far slower.
func fold(sum uint64, data []byte) uint64 {
	const blockBytes = 64
	var tail [blockBytes]byte
	whole := len(data) &^ (blockBytes - 1)
	copy(tail[:], data[whole:])
	a, b, c, d := sum, sum+1, sum+2, sum+3
	words := binary.LittleEndian
	for _, blocks := range [][]byte{data[:whole], tail[:]} {
		for ; len(blocks) >= blockBytes; blocks = blocks[blockBytes:] {
			a = mix(mix(a, words.Uint64(blocks[0:8])), words.Uint64(blocks[8:16]))
			b = mix(mix(b, words.Uint64(blocks[16:24])), words.Uint64(blocks[24:32]))
			c = mix(mix(c, words.Uint64(blocks[32:40])), words.Uint64(blocks[40:48]))
			d = mix(mix(d, words.Uint64(blocks[48:56])), words.Uint64(blocks[56:64]))
		}
	}
	return mix(mix(mix(mix(mix(mix(uint64(len(data)), a), b), c), d), 0), 0)
}

// mix can be undone given either argument, so no change to one word goes unseen.
func mix(sum, word uint64) uint64 {
	return bits.RotateLeft64(sum+word*0xc2b2ae3d27d4eb4f, 31) * 0x9e3779b185ebca87
}
