package dataset

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ReadFile reads the data set in a file or folder, working out all settings.
// If that holds a test part too, it returns the training part.
func ReadFile(path string) (*Set, error) {
	files, err := FilesAt(path)
	if err != nil {
		return nil, err
	}
	contents, err := Open(files, Options{})
	if err != nil {
		return nil, err
	}
	return contents.Set, nil
}

// FileOf returns a File whose content is in memory.
func FileOf(name string, content []byte) File {
	return File{name, int64(len(content)), func() (Content, error) { return inMemory{bytes.NewReader(content)}, nil }}
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

// FilesAt returns the file at path, or all files of the folder there. With IDX
// images come the labels and EMNIST's mapping, if they lie beside them.
// Names leave out the folders above path, since they go into model files.
func FilesAt(path string) ([]File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return filesIn(path)
	}
	if !info.Mode().IsRegular() {
		return nil, inFile(info.Name(), errors.New("this is a pipe or a device; save the data as a file first"))
	}
	return append([]File{onDisk(info.Name(), path, info)}, companions(path)...), nil
}

func onDisk(name, path string, info fs.FileInfo) File {
	return File{name, info.Size(), func() (Content, error) { return os.Open(path) }}
}

func filesIn(folder string) (files []File, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	top := filepath.Base(folder)
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		path := filepath.Join(folder, name)
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			files = append(files, onDisk(top+"/"+name, path, info))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = inFile(top, errors.New("the folder is empty"))
	}
	return files, err
}

// companions looks for train-labels-idx1-ubyte beside train-images-idx3-ubyte.
// Unpacking tools change the case, the punctuation and the .gz, so those do not count.
func companions(imagesPath string) (files []File) {
	simplify := func(name string) string {
		return strings.NewReplacer(".", "-", "_", "-").Replace(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	}
	folder, images := filepath.Dir(imagesPath), simplify(filepath.Base(imagesPath))
	wanted := map[string]bool{}
	if strings.Contains(images, "idx") || strings.Contains(images, "ubyte") {
		wanted[strings.NewReplacer("image", "label", "idx3", "idx1").Replace(images)] = true
	}
	for _, role := range []string{"-train", "-test"} {
		if stem, _, found := strings.Cut(images, role); found && strings.HasPrefix(stem, "emnist") {
			wanted[stem+"-mapping-txt"] = true
		}
	}
	delete(wanted, images)
	if len(wanted) == 0 {
		return nil
	}
	entries, _ := os.ReadDir(folder) // Open says so if labels are missing
	for _, entry := range entries {
		if name := simplify(entry.Name()); wanted[name] {
			path := filepath.Join(folder, entry.Name())
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				files = append(files, onDisk(entry.Name(), path, info))
				delete(wanted, name)
			}
		}
	}
	return files
}
