package dataset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"
)

// fuzzOpen checks that whatever opens is a consistent set.
func fuzzOpen(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if got, err := Open([]File{FileOf("fuzz", content)}, Options{}); err == nil {
			checkConsistent(t, got.Set)
		}
	})
}

func FuzzMATLAB(f *testing.F) {
	seeds := [][]byte{matOf(binary.BigEndian, variable{"X", 64, 2, arraySamples().Pixels[:128]}, variable{"y", 2, 2, []byte{0, 1, 1, 0}})}
	for _, name := range pythonForms {
		if strings.HasSuffix(name, ".mat") {
			seeds = append(seeds, savedByPython(f, name), uncompressedMAT(savedByPython(f, name)))
		}
	}
	fuzzOpen(f, seeds...)
}

// uncompressedMAT gives the fuzzer structs that no checksum guards.
func uncompressedMAT(file []byte) []byte {
	plain := bytes.NewBuffer(slices.Clone(file[:128]))
	for rest := bytes.NewReader(file[128:]); rest.Len() > 0; {
		_, _ = rest.Seek(8, io.SeekCurrent)
		inflated, err := zlib.NewReader(rest)
		if err != nil {
			return file
		}
		_, _ = plain.ReadFrom(inflated)
	}
	return plain.Bytes()
}

func FuzzNumPy(f *testing.F) {
	pixels := arraySamples().Pixels
	fuzzOpen(f, npyOf("|u1", "12, 64", pixels), npyOf("<f2", "2, 8, 8, 3", pixels), npyOf(">i4", "3, 8, 8", pixels), npyOf("<U2", "2,", pixels[:16]))
}
