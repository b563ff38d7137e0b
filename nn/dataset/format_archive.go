package dataset

import (
	"bytes"
	"cmp"
	"compress/bzip2"
	"fmt"
	"io"
	"path"
	"strings"
)

// unpacking counts what has come out of archives, at all depths and in all passes together.
type unpacking struct {
	members int
	bytes   uint64
}

// checkGrowth refuses files that grow far more than any data does. The most redundant
// real files, in which NumPy writes a 0 as 25 characters, grow about a hundredfold.
func (o *opening) checkGrowth(size uint64) error {
	const allowance, growth = 256 << 20, 500
	if size > allowance+growth*uint64(o.totalBytes) {
		return fmt.Errorf("what the file unpacks to is %w of %d times its size; if it really holds data, store it uncompressed", ErrLimit, growth)
	}
	return nil
}

func (o *opening) countUnpacked(size uint64) error {
	o.unpacked.bytes += min(size, 1<<60)
	return o.checkGrowth(o.unpacked.bytes)
}

func (o *opening) countMember(size uint64) error {
	if o.unpacked.members++; o.unpacked.members > 2*MaxSamples {
		return fmt.Errorf("the archive is %w of 2,000,000 members", ErrLimit)
	}
	return o.countUnpacked(size)
}

// memberName is the archive's name and then the member's path, which Windows may have written with backslashes.
func memberName(archive *input, name string) string {
	return archive.name + path.Clean("/"+strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\uFFFD"))
}

// readArchived passes over hidden folders, which hold copies such as a notebook's checkpoints.
func (o *opening) readArchived(archive, member *input, kind string) error {
	if folder, _ := path.Split(member.name[len(archive.name):]); strings.Contains(folder, "/.") {
		o.skipped = append(o.skipped, member.name)
		return nil
	}
	return o.readMember(archive, member, kind)
}

func isBzip2(head []byte) bool {
	return len(head) >= 10 && bytes.HasPrefix(head, []byte("BZh")) && string(head[4:10]) == "1AY&SY"
}

func readBzip2(o *opening, in *input) error {
	return o.unwrap(in, ".bz2", 0, func(r io.Reader) (io.ReadCloser, error) {
		return io.NopCloser(o.metered(bzip2.NewReader(r))), nil
	})
}

// metered counts all that is read as unpacked.
func (o *opening) metered(r io.Reader) io.Reader {
	return &countingReader{Reader: r, charge: o.countUnpacked}
}

type countingReader struct {
	io.Reader
	count  uint64
	charge func(size uint64) error // may be nil
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += uint64(n)
	if err == nil && r.charge != nil {
		err = r.charge(uint64(n))
	}
	return n, err
}

// compareNaturally orders names as a file manager does: 2.png comes before 10.png.
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	x, y := a, b
	for x != "" && y != "" {
		restX, restY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		if len(restX) == len(x) || len(restY) == len(y) {
			if x[0] != y[0] {
				return int(x[0]) - int(y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
		if m != n {
			return cmp.Or(len(m)-len(n), strings.Compare(m, n))
		}
		x, y = restX, restY
	}
	return cmp.Or(len(x)-len(y), strings.Compare(a, b))
}
