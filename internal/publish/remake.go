package publish

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

// A Source gives the files of a site. With fresh, it goes past any cache, which has held a damaged copy.
type Source func(url string, fresh bool) (io.Reader, error)

// Open is a Source.
func (f Files) Open(url string, _ bool) (io.Reader, error) { return bytes.NewReader(f[url]), nil }

var errDamaged = errors.New("it was cut off or changed on the way")

// Remake returns a site with another starter and title. Nothing else of the caller's goes into it.
func Remake(site message.Site, from Source, model *recipe.Model, title string) (Files, error) {
	notText := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	site.Title = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(title, "\uFFFD"), notText), " ")
	if length := utf8.RuneCountInString(site.Title); length > source.LongestTitle {
		return nil, fmt.Errorf("the title has %d characters, and the limit is %d", length, source.LongestTitle)
	}
	files := Files{}
	for _, url := range append(fixedFiles(site), site.Starter) {
		if _, err := files.fetch(from, message.File{URL: url}); err != nil {
			return nil, err
		}
	}
	var trainErr, testErr error
	if site.MNIST.Train.URL, trainErr = files.fetch(from, site.MNIST.Train); trainErr != nil {
		return nil, trainErr
	}
	if site.MNIST.Test.URL, testErr = files.fetch(from, site.MNIST.Test); testErr != nil {
		return nil, testErr
	}
	site.MNIST.DownloadBytes = len(files[site.MNIST.Train.URL]) + len(files[site.MNIST.Test.URL])
	if err := files.replaceStarter(&site, model); err != nil {
		return nil, err
	}
	front, err := Front(site)
	maps.Copy(files, front)
	return files, err
}

func (f Files) replaceStarter(site *message.Site, model *recipe.Model) error {
	starter, readErr := modelfile.Read(bytes.NewReader(f[site.Starter]))
	var file bytes.Buffer
	if err := errors.Join(readErr, modelfile.Write(&file, model)); err != nil {
		return err
	}
	delete(f, site.Starter)
	site.Published = site.Published || model.Fingerprint() != starter.Fingerprint()
	site.Starter = f.add(plainName(site.Starter), file.Bytes())
	return nil
}

// fetch adds a file of the source, checked against the hash in its name, and returns its URL.
func (f Files) fetch(from Source, file message.File) (url string, err error) {
	content, err := readWhole(from, file, false)
	if errors.Is(err, errDamaged) {
		content, err = readWhole(from, file, true)
	}
	if err != nil {
		return "", fmt.Errorf("the site’s file %s could not be copied: %w", plainName(file.URL), err)
	}
	return f.add(plainName(file.URL), content), nil
}

func readWhole(from Source, file message.File, fresh bool) ([]byte, error) {
	body, err := from(file.URL, fresh)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if _, err := io.CopyN(&content, body, 1); err != nil {
		return nil, errDamaged
	}
	const gzipFirstByte = 0x1f
	if file.TextBytes > 0 && content.Bytes()[0] != gzipFirstByte {
		return repack(io.MultiReader(&content, body), file.TextBytes)
	}
	if _, err := content.ReadFrom(body); err != nil || HashedName(plainName(file.URL), content.Bytes()) != file.URL {
		return nil, errDamaged
	}
	return content.Bytes(), nil
}

// repack compresses data that the browser inflated, because the host sent it with Content-Encoding.
func repack(text io.Reader, size int) ([]byte, error) {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // fails only on an unknown level
	if copied, err := io.Copy(packer, text); errors.Join(err, packer.Close()) != nil || copied != int64(size) {
		return nil, errDamaged
	}
	return packed.Bytes(), nil
}
