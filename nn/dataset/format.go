package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/dataset/internal/matfile"
)

// format is one kind of file.
type format struct {
	name    string
	matches func(head []byte) bool
	read    func(o *opening, in *input) error
}

// formats lists every kind of file. The first that matches reads it.
// It is a function because containers refer back to it.
func formats() []format {
	return []format{
		{"gzip", isGzip, readGzip},
		{"bzip2", isBzip2, readBzip2},
		{"tar", isTar, readTar},
		{"zip", isZip, readZip},
		idxFormat,
		{"MATLAB v5", matfile.Recognise, readMATLAB},
		{"NumPy", isNumPy, readNumPy},
		{"pictures", isPicture, readPicture},
		strokeFormat,
		csvFormat,
	}
}

const (
	headSize = 512 // how much of a file is looked at to tell its format
	maxDepth = 5   // of files within files
)

var errUnknownKind = errors.New("this is no kind of data file that Inkling reads")

// read tells the input's format and reads it.
func (o *opening) read(in *input) error {
	if o.depth == maxDepth {
		return inFile(in.name, fmt.Errorf("archives within archives are %w of %d levels", ErrLimit, maxDepth-1))
	}
	o.depth++
	defer func() { o.depth-- }()
	stream, err := in.open()
	if err != nil {
		return inFile(in.name, err)
	}
	defer stream.Close()
	unread := bufio.NewReaderSize(stream, headSize)
	head, err := unread.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return inFile(in.name, err)
	}
	sniffed, handedOver := *in, false
	sniffed.head = bytes.Clone(head)
	sniffed.open = func() (io.ReadCloser, error) {
		if handedOver {
			return in.open()
		}
		handedOver = true
		return io.NopCloser(unread), nil
	}
	return inFile(in.name, o.dispatch(&sniffed))
}

func (o *opening) dispatch(in *input) error {
	all := formats()
	index := slices.IndexFunc(all, func(f format) bool { return f.matches(in.head) })
	if index < 0 {
		return errUnknownKind
	}
	o.dispatched++
	before := o.dispatched
	if err := all[index].read(o, in); err != nil {
		return err
	}
	name := all[index].name
	if in.within != "" {
		name += " in a " + in.within
	}
	if isContainer := o.dispatched > before; !isContainer && !slices.Contains(o.formats, name) {
		o.formats = append(o.formats, name)
	}
	return nil
}

// readMember reads a file within an archive of that kind, such as ".zip".
func (o *opening) readMember(container, member *input, kind string) error {
	member.within = kind + container.within
	if err := o.read(member); err != nil && !o.skips(member.name, err) {
		return err
	}
	return nil
}

// skips reports whether one of several files merely holds no data, and notes it if so.
func (o *opening) skips(name string, err error) bool {
	if !errors.Is(err, errUnknownKind) && !errors.Is(err, errNoTable) {
		return false
	}
	if !strings.HasPrefix(path.Base(name), ".") { // file managers leave hidden files everywhere
		o.skipped = append(o.skipped, name)
	}
	return true
}
