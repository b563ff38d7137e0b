package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteKeepsLinkAndPermissions(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link), Check(link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if content, _ := os.ReadFile(target); string(content) != "new" {
		t.Errorf("the target holds %q", content)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the target is now %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("a draft was left among %v", entries)
	}
}

func TestCheckNamesThePath(t *testing.T) {
	folder := t.TempDir()
	readOnly := filepath.Join(folder, "read-only")
	if err := os.WriteFile(readOnly, nil, 0o400); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{folder, readOnly, filepath.Join(folder, "missing", "file"), filepath.Join(readOnly, "file")} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), "draft") {
			t.Errorf("%s: %v", path, err)
		}
	}
}
