package dataset

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
)

// input is a file's content, which may lie within other files.
type input struct {
	name   string
	size   int64 // only a claim or an estimate unless exact; 0 if unknown
	exact  bool
	head   []byte                        // the first bytes
	open   func() (io.ReadCloser, error) // a new stream from the start
	at     func() (Content, error)       // nil if there is no random access
	within string                        // the containers, such as ".tar.bz2"
}

// closing is a stream with what must be closed after it, innermost first.
type closing struct {
	io.Reader
	closers []io.Closer
}

func (c closing) Close() error {
	for _, closer := range c.closers {
		closer.Close() // nothing was written, so nothing can be lost
	}
	return nil
}

func (o *opening) inputOf(file File) *input {
	const readBytes = 1 << 20 // each read is costly in a browser
	at := func() (Content, error) {
		content, err := file.Open()
		return watched{content, o}, err
	}
	open := func() (io.ReadCloser, error) {
		content, err := at()
		if err != nil {
			return nil, err
		}
		stream := bufio.NewReaderSize(io.NewSectionReader(content, 0, file.Size), int(min(file.Size, readBytes)))
		return closing{stream, []io.Closer{content}}, nil
	}
	return &input{name: file.Name, size: file.Size, exact: true, open: open, at: at}
}

// watched counts what is read as progress.
type watched struct {
	Content
	opening *opening
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.Content.ReadAt(p, offset)
	w.opening.doneBytes += int64(n)
	w.opening.breathe()
	return n, err
}

// inflate decompresses "gzip", "deflate" (zlib) or "deflate-raw".
func (o *opening) inflate(format string, r io.Reader) (io.ReadCloser, error) {
	switch {
	case o.options.Inflate != nil:
		return o.options.Inflate(format, r)
	case format == "gzip":
		return gzip.NewReader(r)
	case format == "deflate":
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}

// unwrap reads the one file inside a compressed stream of that kind, such as ".gz".
// size is its likely size, or 0.
func (o *opening) unwrap(in *input, kind string, size int64, wrap func(io.Reader) (io.ReadCloser, error)) error {
	open := func() (io.ReadCloser, error) {
		outer, err := in.open()
		if err != nil {
			return nil, err
		}
		inner, err := wrap(outer)
		if err != nil {
			outer.Close()
			return nil, err
		}
		return closing{&inflating{Reader: inner, opening: o}, []io.Closer{inner, outer}}, nil
	}
	return o.read(&input{name: in.name, size: size, open: open, within: kind + in.within})
}

// inflating ends a stream that has no end, and breathes while a few bytes become many.
type inflating struct {
	io.Reader
	opening *opening
	total   int64
}

func (i *inflating) Read(p []byte) (int, error) {
	const breathBytes = 1 << 20
	if i.total > maxInflated {
		return 0, fmt.Errorf("the content is %w of 32 GiB", ErrLimit)
	}
	n, err := i.Reader.Read(p)
	if i.total += int64(n); i.total%breathBytes < int64(n) {
		i.opening.breathe()
	}
	return n, err
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1f, 0x8b}) }

func readGzip(o *opening, in *input) error {
	var claimed [4]byte // a gzip file ends with the size of its content
	if in.at != nil && in.size > int64(len(claimed)) {
		content, err := in.at()
		if err != nil {
			return err
		}
		_, _ = content.ReadAt(claimed[:], in.size-int64(len(claimed))) // only a hint; the stream reports any fault
		content.Close()
	}
	const greatestRatio = 1032 // of deflate
	size := min(int64(binary.LittleEndian.Uint32(claimed[:])), greatestRatio*in.size)
	return o.unwrap(in, ".gz", size, func(r io.Reader) (io.ReadCloser, error) { return o.inflate("gzip", r) })
}
