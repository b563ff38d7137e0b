package publish

import (
	"archive/zip"
	"io"
	"path"
	"time"
)

// WriteZip writes what WriteFolder would, as a zip. It reports the fraction of the files that is done.
func WriteZip(w io.Writer, site Files, progress func(fraction float64)) error {
	files, _, err := site.withReceipt()
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	now := time.Now() // hosts tell a new page from an old one by its date
	for i, name := range files.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now}
		if path.Ext(name) == ".gz" {
			header.Method = zip.Store
		}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return err
		}
		progress(float64(i+1) / float64(len(files)))
	}
	return archive.Close()
}
