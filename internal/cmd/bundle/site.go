package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/inkling/inkling/internal/publish"
)

// site is a bundle being brought up to date. It collects errors, which finish returns.
type site struct {
	dir  string
	urls []string // of this build's assets
	err  error
}

func (s *site) read(name string) []byte {
	content, err := os.ReadFile(name)
	s.err = errors.Join(s.err, err)
	return content
}

// add stores content with its hash in its name, and returns its URL from the page.
func (s *site) add(name string, content []byte) string {
	url := publish.HashedName(name, content)
	if !s.keep(url) {
		s.err = errors.Join(s.err, writeWhole(filepath.Join(s.dir, url), content))
	}
	return url
}

// keep makes an asset part of this build, and reports whether an earlier build already wrote it.
func (s *site) keep(url string) bool {
	s.urls = append(s.urls, url)
	return exists(filepath.Join(s.dir, url))
}

// finish writes the files that lead to the assets, and removes the assets of earlier builds.
func (s *site) finish(front publish.Files) error {
	if s.err != nil {
		return s.err
	}
	for url, content := range front {
		s.keep(url)
		name := filepath.Join(s.dir, url)
		if old, err := os.ReadFile(name); err != nil || !bytes.Equal(old, content) {
			if err := writeWhole(name, content); err != nil {
				return err
			}
		}
	}
	entries, err := os.ReadDir(filepath.Join(s.dir, publish.Assets))
	for _, entry := range entries {
		if url := publish.Assets + "/" + entry.Name(); !slices.Contains(s.urls, url) {
			err = errors.Join(err, os.Remove(filepath.Join(s.dir, url)))
		}
	}
	return err
}

// writeWhole never leaves part of a file under its name, where the next build would trust it.
func writeWhole(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(name+".part", content, 0o644); err != nil {
		return err
	}
	return os.Rename(name+".part", name)
}
