package trainer

import (
	"bytes"
	"errors"
	"io"

	"github.com/inkling/inkling/internal/publish"
	"github.com/inkling/inkling/wasm/message"
)

// SiteFiles gives the files of the site that this worker belongs to. The worker's main sets it.
var SiteFiles publish.Source

// publishSite answers with a zip of the site. It waits for the network, so it has a worker to itself.
func publishSite(_ *Trainer, q *question) (any, []byte, error) {
	var asked message.Publication
	model, err := q.model()
	if err = errors.Join(err, q.decode(&asked)); err != nil {
		return nil, nil, err
	}
	const copying = 0.4 // of the work, roughly
	done := 0.0
	files, err := publish.Remake(asked.Site, func(url string, fresh bool) (io.Reader, error) {
		done += (copying - done) / 6
		q.progress(done)
		return SiteFiles(url, fresh)
	}, model, asked.Title)
	if err != nil {
		return nil, nil, err
	}
	var archive bytes.Buffer
	err = publish.WriteZip(&archive, files, func(fraction float64) { q.progress(copying + (1-copying)*fraction) })
	return nil, archive.Bytes(), err
}
