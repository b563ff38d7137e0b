package dataset

import (
	"io"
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

// Open reads files that together make one data set.
func Open(files []File, options Options) (*Contents, error) {
	var sets []*Set
	for _, file := range files {
		content, err := file.Open()
		if err != nil {
			return nil, inFile(file.Name, err)
		}
		set, err := Read(file.Name, io.NewSectionReader(content, 0, file.Size))
		content.Close()
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	_ = options
	set, err := Join(sets...)
	return &Contents{Set: set, Format: "CSV"}, err
}
