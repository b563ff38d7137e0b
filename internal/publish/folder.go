package publish

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/inkling/inkling/internal/atomicfile"
)

// receiptName is the file in which WriteFolder lists what it wrote.
const receiptName = ".inkling-site.json"

type receipt struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // name to SHA-256
}

// withReceipt returns the files and a list of them, by which WriteFolder later knows what it may replace.
func (f Files) withReceipt() (all Files, listed receipt, err error) {
	all, listed = maps.Clone(f), receipt{Version: 1, Files: map[string]string{}}
	for name, content := range f {
		listed.Files[name] = checksum(content)
	}
	all[receiptName], err = json.MarshalIndent(listed, "", "\t")
	return all, listed, err
}

// WriteFolder copies site into a folder, for any file server to host. It
// replaces or removes only files that an earlier call wrote and that nobody has
// edited since. If any other file is in the way, it writes nothing.
func WriteFolder(folder string, site Files) error {
	earlier, err := readReceipt(folder)
	if err != nil {
		return err
	}
	contents, written, err := site.withReceipt()
	if err != nil {
		return err
	}
	names := site.names()
	for _, name := range names {
		path := filepath.Join(folder, name)
		present, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		if sum := checksum(present); sum != written.Files[name] && sum != earlier.Files[name] {
			return fmt.Errorf("%s is not as Inkling wrote it, so nothing was written; move it, or choose another folder", path)
		}
	}

	// The page goes in after what it loads, so that a live site never lacks a file.
	names = append(slices.DeleteFunc(names, func(name string) bool { return name == indexName }), indexName, receiptName)
	for _, name := range names {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(path, contents[name]); err != nil {
			return err
		}
	}
	return removeStale(folder, earlier, written)
}

func readReceipt(folder string) (earlier receipt, err error) {
	path := filepath.Join(folder, receiptName)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return earlier, nil
	}
	if err != nil {
		return earlier, fmt.Errorf("cannot use the folder %s: %w", folder, errors.Unwrap(err))
	}
	if err := json.Unmarshal(content, &earlier); err != nil {
		return earlier, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return earlier, nil
}

func removeStale(folder string, earlier, current receipt) error {
	root, err := os.OpenRoot(folder) // whatever the receipt says, stay inside the folder
	if err != nil {
		return err
	}
	defer root.Close()
	for name, sum := range earlier.Files {
		if _, kept := current.Files[name]; kept {
			continue
		}
		if content, err := root.ReadFile(name); err == nil && checksum(content) == sum {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
