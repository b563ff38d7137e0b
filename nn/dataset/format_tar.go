package dataset

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// isTar goes by the mark in the first header, and by the zero that no text has.
func isTar(head []byte) bool {
	return len(head) == headSize && string(head[257:262]) == "ustar" && bytes.IndexByte(head, 0) >= 0
}

// readTar goes through the archive once, since it is mostly compressed.
func readTar(o *opening, in *input) error {
	const block = 512
	stream, err := in.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	counted := &countingReader{Reader: bufio.NewReaderSize(stream, 1<<16)}
	archive := tar.NewReader(counted)
	for index := 0; ; index++ {
		start := counted.count
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			if counted.count-start < block {
				return fmt.Errorf("%w after member %d", ErrCutOff, index)
			}
			// A compressed stream's checksum comes after the tar's closing blocks.
			_, err = io.Copy(io.Discard, io.LimitReader(counted, 1<<20))
			return err
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // nothing is written, so any name is safe
			return cutOffAt(fmt.Sprintf("byte %d of the tar", counted.count), err)
		}
		member := &input{name: memberName(in, header.Name), size: header.Size, exact: true}
		if header.Size > in.mostBytes() {
			return inFile(member.name, fmt.Errorf("%w: the tar claims %d bytes for it", ErrCutOff, header.Size))
		}
		if err := o.countMember(uint64(header.Size)); err != nil {
			return inFile(member.name, err)
		}
		switch header.Typeflag {
		case tar.TypeReg, tar.TypeGNUSparse:
			if err := connectTarMember(in, index, member, archive); err != nil {
				return inFile(member.name, err)
			}
			if err := o.readArchived(in, member, ".tar"); err != nil {
				return err
			}
		case tar.TypeLink, tar.TypeSymlink:
			o.note("%s is a link, and was skipped.", member.name)
		}
		if _, err := io.Copy(io.Discard, archive); err != nil {
			return inFile(member.name, err)
		}
	}
}

// connectTarMember lets a member be read more than once. One of MNIST's size is held for that.
// A larger one is streamed, and a second pass starts the archive anew.
func connectTarMember(in *input, index int, member *input, archive io.Reader) error {
	const mostHeld = 64 << 20
	if member.size <= mostHeld {
		content := make([]byte, member.size)
		member.at = func() (Content, error) { return inMemory{bytes.NewReader(content)}, nil }
		member.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
		_, err := io.ReadFull(archive, content)
		return err
	}
	member.open = func() (io.ReadCloser, error) {
		if first := archive; first != nil {
			archive = nil
			return io.NopCloser(first), nil
		}
		stream, err := in.open()
		if err != nil {
			return nil, err
		}
		again := tar.NewReader(stream)
		for range index + 1 {
			if _, err := again.Next(); err != nil && !errors.Is(err, tar.ErrInsecurePath) {
				return nil, errors.Join(err, stream.Close())
			}
		}
		return closing{again, []io.Closer{stream}}, nil
	}
	return nil
}
