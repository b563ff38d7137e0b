package main

import (
	"io/fs"
	"os"
	"slices"
	"testing"
)

func TestARebuildRenamesChangedFilesAndRemovesOldOnes(t *testing.T) {
	dir := t.TempDir()
	for _, style := range []string{"old", "abc"} {
		s := &site{dir: dir}
		s.add("data.csv.gz", nil)
		s.add("style.css", []byte(style))
		if err := s.finish(map[string][]byte{"index.html": []byte("page")}); err != nil {
			t.Fatal(err)
		}
	}
	got, err := fs.Glob(os.DirFS(dir), "web/*")
	// The hashes are the published SHA-256 values of "" and "abc".
	if want := []string{"web/data.e3b0c44298fc.csv.gz", "web/style.ba7816bf8f01.css"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
