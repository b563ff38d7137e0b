package main

import (
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

// inflate is dataset.Options.Inflate. Inflating is most of the work of reading, and this library is
// faster at it than the standard one, which nn/dataset keeps to for the sake of the wasm's size.
func inflate(format string, r io.Reader) (io.ReadCloser, error) {
	switch format {
	case "gzip":
		return gzip.NewReader(r)
	case "deflate":
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}
