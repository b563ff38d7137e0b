package dataset

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func readZip(o *opening, in *input) error {
	content, size, err := randomAccess(in)
	if err != nil {
		return err
	}
	defer content.Close()
	archive, err := zip.NewReader(&readAhead{file: content}, size)
	if errors.Is(err, zip.ErrFormat) {
		return fmt.Errorf("%w or damaged: the list of members at the end of the zip is missing", ErrCutOff)
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written, so any name is safe
		return err
	}
	members := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !f.Mode().IsRegular() || strings.HasSuffix(f.Name, `\`) })
	for _, f := range members {
		if err := o.checkZipMember(f); err != nil {
			return inFile(memberName(in, f.Name), err)
		}
	}

	var arrays []*array
	outer := o.zipped
	o.zipped = &arrays
	defer func() { o.zipped = outer }()
	kind := ".zip"
	if !slices.ContainsFunc(members, func(f *zip.File) bool { return !strings.HasSuffix(f.Name, ".npy") }) {
		kind = ".npz"
	}
	for _, f := range members {
		member := &input{name: memberName(in, f.Name), size: int64(f.UncompressedSize64), exact: true}
		member.open = func() (io.ReadCloser, error) { return o.openZipMember(archive, f) }
		if err := o.readArchived(in, member, kind); err != nil {
			return err
		}
	}
	if len(arrays) == 0 {
		return nil
	}
	for _, a := range arrays {
		a.Name = strings.TrimSuffix(strings.TrimPrefix(a.source, in.name+"/"), ".npy") // train/X and test/X are two names
	}
	return o.readArrays(in.name, arrays)
}

func (o *opening) checkZipMember(f *zip.File) error {
	const bestDeflate = 1032 // the most that a compressed byte can stand for
	switch {
	case f.Name == "xl/workbook.xml" || f.Name == "META-INF/manifest.xml":
		return errors.New("this is a spreadsheet; save it as CSV")
	case f.Flags&1 != 0:
		return errors.New("the member is protected by a password; unpack the zip first")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		return fmt.Errorf("the member is compressed by method %d, and only deflate can be read; unpack the zip first", f.Method)
	case f.UncompressedSize64/bestDeflate > f.CompressedSize64, f.Method == zip.Store && f.UncompressedSize64 != f.CompressedSize64:
		return fmt.Errorf("the zip is damaged: it claims that %d bytes unpack to %d", f.CompressedSize64, f.UncompressedSize64)
	}
	return o.countMember(f.UncompressedSize64)
}

func (o *opening) openZipMember(archive *zip.Reader, f *zip.File) (io.ReadCloser, error) {
	var inflater zip.Decompressor // nil is Go's, which suits small members: a browser's is slow to start
	var failure error
	if f.UncompressedSize64 > 1<<18 {
		inflater = func(r io.Reader) (inflated io.ReadCloser) {
			inflated, failure = o.inflate("deflate-raw", bufio.NewReaderSize(r, 1<<16))
			return inflated
		}
	}
	archive.RegisterDecompressor(zip.Deflate, inflater)
	stream, err := f.Open()
	return stream, cmp.Or(failure, err)
}

// randomAccess holds a zip in memory if it comes as a stream, since its list of members is at its end.
func randomAccess(in *input) (Content, int64, error) {
	const limit = 256 << 20
	if in.at != nil {
		content, err := in.at()
		return content, in.size, err
	}
	tooLarge := fmt.Errorf("a zip within another archive is %w of 256 MiB; unpack the outer one first", ErrLimit)
	if in.exact && in.size > limit {
		return nil, 0, tooLarge
	}
	stream, err := in.open()
	if err != nil {
		return nil, 0, err
	}
	defer stream.Close()
	whole, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if len(whole) > limit {
		err = tooLarge
	}
	return inMemory{bytes.NewReader(whole)}, int64(len(whole)), err
}

// readAhead serves the many short reads of small members from few long ones, which are costly in a browser.
type readAhead struct {
	file   io.ReaderAt
	start  int64
	window []byte
}

func (r *readAhead) ReadAt(p []byte, offset int64) (int, error) {
	const size = 1 << 17
	if len(p) > size || offset < 0 {
		return r.file.ReadAt(p, offset)
	}
	var err error
	if offset < r.start || offset-r.start > int64(len(r.window)-len(p)) {
		var n int
		r.window = slices.Grow(r.window[:0], size)[:size]
		n, err = r.file.ReadAt(r.window, offset)
		r.start, r.window = offset, r.window[:n]
	}
	if n := copy(p, r.window[offset-r.start:]); n < len(p) {
		return n, err
	}
	return len(p), nil
}
