// Command dist writes the release archives and their checksums into dist/.
// Run it from the root of the module, once the site is bundled, with the release's version as its argument.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const output = "dist"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("Usage: dist VERSION")
	}
	if err := release(os.Args[1]); err != nil {
		log.Fatalf("The release was not built: %v", err)
	}
}

func release(version string) error {
	if err := cmp.Or(os.RemoveAll(output), os.Mkdir(output, 0o755)); err != nil {
		return err
	}
	var checksums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, content, err := archive(version, system, processor)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(output, name), content, 0o644); err != nil {
				return err
			}
			checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(content), name)
			log.Print("Wrote ", filepath.Join(output, name))
		}
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), checksums, 0o644)
}

// archive packs one folder, of the archive's own name, with the program and the manual.
func archive(version, system, processor string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp(output, "stage")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(stage)) }()
	name = fmt.Sprintf("inkling-%s-%s-%s", version, system, processor)
	folder := filepath.Join(stage, name)
	if err := addManual(folder); err != nil {
		return "", nil, err
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.release="+version, "-o", folder, "./cmd/inkling")
	build.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "GOAMD64=v1")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		content, err = zipOf(os.DirFS(stage))
		return name + ".zip", content, err
	}
	content, err = tarOf(os.DirFS(stage))
	return name + ".tar.gz", content, err
}

func addManual(folder string) error {
	if err := os.MkdirAll(filepath.Join(folder, "docs"), 0o755); err != nil {
		return err
	}
	for _, pattern := range []string{"*.md", "LICENSE*", "docs/*.md", "docs/*.png"} {
		names, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		for _, name := range names {
			content, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func zipOf(files fs.FS) ([]byte, error) {
	var content bytes.Buffer
	packed := zip.NewWriter(&content)
	err := cmp.Or(packed.AddFS(files), packed.Close())
	return content.Bytes(), err
}

func tarOf(files fs.FS) ([]byte, error) {
	var content bytes.Buffer
	compressed := gzip.NewWriter(&content)
	packed := tar.NewWriter(compressed)
	err := cmp.Or(packed.AddFS(files), packed.Close(), compressed.Close())
	return content.Bytes(), err
}
