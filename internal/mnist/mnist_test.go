package mnist

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLoad(t *testing.T) {
	train, test, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	if train.Len() != 60_000 || test.Len() != 10_000 || train.Height != 28 || train.Width != 28 || len(train.Classes) != 10 {
		t.Errorf("%d and %d samples of %d×%d", train.Len(), test.Len(), train.Height, train.Width)
	}
	if !slices.Equal(train.Labels[:5], []byte{5, 0, 4, 1, 9}) || !slices.Equal(test.Labels[:5], []byte{7, 2, 1, 0, 4}) {
		t.Errorf("the first labels are %v and %v", train.Labels[:5], test.Labels[:5])
	}
}

func TestAlteredFileIsRefused(t *testing.T) {
	const name = "t10k-labels-idx1-ubyte.gz"
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("other"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := readChecked(folder, name); err == nil {
		t.Error("no error")
	}
}
