package dataset

import (
	"io"
	"slices"
	"strings"
)

// File is a file on disk, or one that a visitor dropped.
type File struct {
	Name string // has slashes if the file lies in a folder
	Size int64
	Open func() (Content, error) // may be called again, for a second pass
}

// Content is an open File.
type Content interface {
	io.ReaderAt
	io.Closer
}

// Options adjusts [Open]. The zero value works everything out.
type Options struct {
	Corrections Corrections
	Progress    func(fraction float64) // may be nil
	Visit       func(Drawn)            // sees a stroke file's drawings; may be nil

	// Inflate, unless nil, replaces Go's decompressor, as a browser's is much faster.
	// The format is "gzip", "deflate" (zlib) or "deflate-raw".
	Inflate func(format string, r io.Reader) (io.ReadCloser, error)
}

// Contents is what some files hold, and how they were understood.
type Contents struct {
	Set      *Set
	Test     *Set      // nil unless the files hold a test part too; it may be unlabelled
	Format   string    // such as "CSV" or "MATLAB v5 in a .tar.bz2"
	Findings []Finding // in the order of Settings
	Notes    []string  // sentences on anything skipped or doubtful
}

// Open reads files that together make one data set: one file, pictures and their
// labels, a training and a test part, or pieces to be joined. It tells formats
// apart by content. Errors are of type *FileError.
func Open(files []File, options Options) (*Contents, error) {
	contents, err := openAll(files, options)
	return contents, inFile(nameOfAll(files), err)
}

func openAll(files []File, options Options) (*Contents, error) {
	o, err := newOpening(options)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		o.totalBytes += file.Size
	}
	for _, file := range files {
		o.file = file.Name
		if err := o.read(o.inputOf(file)); err != nil && (len(files) == 1 || !o.skips(file.Name, err)) {
			return nil, err
		}
	}
	o.file = ""
	for _, finish := range append(o.endings, o.checkArrayNames) {
		if err := finish(); err != nil {
			return nil, err
		}
	}
	contents, err := o.assemble()
	if err != nil {
		return nil, err
	}
	contents.Format = strings.Join(o.formats, " and ")
	contents.Findings, contents.Notes = o.mergedFindings(), o.allNotes()
	o.doneBytes = o.totalBytes
	o.breathe()
	return contents, nil
}

// nameOfAll names the files, or their folder, in an error that no one file caused.
func nameOfAll(files []File) string {
	const most = 3
	var names []string
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name, "/")
		if slices.Contains(names, name) {
			continue
		}
		if len(names) == most {
			return strings.Join(names, ", ") + " and others"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
