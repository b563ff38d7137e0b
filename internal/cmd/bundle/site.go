package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// assets is the site's folder of hashed files.
const assets = "web"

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
	stem, extension, _ := strings.Cut(name, ".")
	sum := sha256.Sum256(content)
	url := fmt.Sprintf("%s/%s.%x.%s", assets, stem, sum[:6], extension)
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

// finish writes index.html and removes the assets of earlier builds.
func (s *site) finish(index []byte) error {
	if s.err != nil {
		return s.err
	}
	name := filepath.Join(s.dir, "index.html")
	if old, err := os.ReadFile(name); err != nil || !bytes.Equal(old, index) {
		if err := writeWhole(name, index); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(filepath.Join(s.dir, assets))
	for _, entry := range entries {
		if url := assets + "/" + entry.Name(); !slices.Contains(s.urls, url) {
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
