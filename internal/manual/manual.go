// Package manual reads the README and the pages under docs/, for the tests that hold them to the program.
// It imports nothing else of Inkling.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A Page is one Markdown file.
type Page struct {
	Path string
	Text string
}

// Pages reads the manual of the module whose folder is root.
func Pages(t *testing.T, root string) (pages []Page) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages under %s: %v", root, err)
	}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		pages = append(pages, Open(t, path))
	}
	return pages
}

// Open reads one page.
func Open(t *testing.T, path string) Page {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return Page{path, strings.ReplaceAll(string(text), "\r\n", "\n")}
}

var block = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")

// Blocks returns the page's code in one language.
func (p Page) Blocks(language string) (blocks []string) {
	for _, found := range block.FindAllStringSubmatch(p.Text, -1) {
		if found[1] == language {
			blocks = append(blocks, found[2])
		}
	}
	return blocks
}

// Commands returns the lines of the page's shell blocks, with continued lines joined.
func (p Page) Commands() []string {
	return strings.Split(strings.ReplaceAll(strings.Join(p.Blocks("sh"), ""), "\\\n", " "), "\n")
}

// Prose is the page without its blocks of code.
func (p Page) Prose() string { return block.ReplaceAllString(p.Text, "") }
