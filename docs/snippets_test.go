package docs

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/manual"
)

// statements returns the lines of some Go without their indentation, and without comments or blank ones.
func statements(code string) (lines []string) {
	for line := range strings.Lines(code) {
		line, _, _ = strings.Cut(line, "// ")
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// isExcerpt allows for lines that are left out, such as error checks.
func isExcerpt(snippet, source []string) bool {
	for _, line := range snippet {
		at := slices.Index(source, line)
		if at < 0 {
			return false
		}
		source = source[at+1:]
	}
	return true
}

func TestGoSnippetsComeFromExamplesThatRun(t *testing.T) {
	var examples [][]string
	for _, pattern := range []string{"../examples/*/*.go", "../nn/example*_test.go", "../nn/*/example*_test.go"} {
		paths, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		for _, path := range paths {
			examples = append(examples, statements(manual.Open(t, path).Text))
		}
	}
	for _, page := range manual.Pages(t, "..") {
		for _, snippet := range page.Blocks("go") {
			if !slices.ContainsFunc(examples, func(source []string) bool { return isExcerpt(statements(snippet), source) }) {
				t.Errorf("%s: no example under examples/ or nn/ has these lines, in this order:\n%s", page.Path, snippet)
			}
		}
	}
}
