//go:build browser

package browsertest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"strings"
	"testing"
)

// The first visit is all that the pad needs. The worker and MNIST come after it works.
func TestTheFirstVisitIsAtMostThreeMegabytesGzipped(t *testing.T) {
	files := site(t)
	names, err := fs.Glob(files, "web/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("the site has no assets: %v", err)
	}
	var sent bytes.Buffer
	for _, name := range append(names, "index.html", "service-worker.js") {
		if strings.HasPrefix(name, "web/worker.") || strings.HasPrefix(name, "web/mnist_") {
			continue
		}
		content, readErr := fs.ReadFile(files, name)
		packer := gzip.NewWriter(&sent)
		_, writeErr := packer.Write(content)
		if err := errors.Join(readErr, writeErr, packer.Close()); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("the first visit is %d bytes", sent.Len())
	if sent.Len() > 3_000_000 {
		t.Error("that is over 3 MB")
	}
}
