// Package atomicfile replaces files so that a failure or a crash leaves either
// the old content or the new. It imports nothing else of Inkling.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives the file at path that content. An existing file keeps its
// permissions, and a symbolic link keeps pointing to it.
func Write(path string, content []byte) error {
	draft, target, err := createDraft(path)
	if err != nil {
		return describe(path, err)
	}
	_, err = draft.Write(content)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
	}
	return describe(path, err)
}

// Check reports whether Write could work, and changes nothing.
func Check(path string) error {
	draft, _, err := createDraft(path)
	if err == nil {
		err = cmp.Or(draft.Close(), os.Remove(draft.Name()))
	}
	return describe(path, err)
}

// createDraft makes a new file beside the target, since renaming is only atomic within a file system.
func createDraft(path string) (draft *os.File, target string, err error) {
	target = path
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, "", err
	case !existing.Mode().IsRegular():
		return nil, "", errors.New("it is a folder or a device, not a file")
	case existing.Mode().Perm()&0o200 == 0:
		return nil, "", errors.New("it is read-only")
	default:
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", err
		}
	}
	mode := fs.FileMode(0o666)
	if existing != nil {
		mode = existing.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(target), ".draft-"+rand.Text())
	draft, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return draft, target, err
}

// describe names the file that was asked for, not the draft.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}
