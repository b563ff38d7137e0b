package publish

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func checkFolder(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	files, err := Read(os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for name, content := range files {
		got[name] = string(content)
	}
	delete(got, receiptName)
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q", got)
	}
}

func TestWriteFolderUpdatesOnlyItsOwnFiles(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "site")
	if err := WriteFolder(folder, siteOf(" 1", "index.html", "web/old.wasm", "web/edited.css")); err != nil {
		t.Fatal(err)
	}
	put(t, folder, "web/notes.txt", "mine")
	put(t, folder, "web/edited.css", "mine")
	if err := WriteFolder(folder, siteOf(" 2", "index.html", "web/new.wasm")); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, folder, map[string]string{
		"index.html": "index.html 2", "web/new.wasm": "web/new.wasm 2", "web/notes.txt": "mine", "web/edited.css": "mine",
	})
}

func TestWriteFolderStopsAtAUsersFile(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "index.html", "mine")
	if err := WriteFolder(folder, siteOf("", "app.js", "index.html")); err == nil || !strings.Contains(err.Error(), "index.html") {
		t.Errorf("got %v", err)
	}
	checkFolder(t, folder, map[string]string{"index.html": "mine"})
}

// siteOf makes files that hold their own name and that text.
func siteOf(text string, names ...string) Files {
	site := Files{}
	for _, name := range names {
		site[name] = []byte(name + text)
	}
	return site
}
