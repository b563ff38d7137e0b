package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/manual"
)

var (
	link        = regexp.MustCompile(`\]\(([^):]+)\)`) // a colon would make it absolute
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	makeTarget  = regexp.MustCompile("(?m)(?:^|`|&& )make ([a-z][a-z0-9-]*)")
	codeSpan    = regexp.MustCompile("`[^`]+`")
)

// hasAnchor names headings as GitHub does.
func hasAnchor(page manual.Page, anchor string) bool {
	for _, found := range heading.FindAllStringSubmatch(page.Prose(), -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range manual.Pages(t, "..") {
		for _, found := range link.FindAllStringSubmatch(page.Prose(), -1) {
			file, anchor, _ := strings.Cut(found[1], "#")
			path := page.Path
			if file != "" {
				path = filepath.Join(filepath.Dir(page.Path), file)
			}
			if _, err := os.Stat(path); err != nil || anchor != "" && !hasAnchor(manual.Open(t, path), anchor) {
				t.Errorf("%s: the link to %s leads nowhere", page.Path, found[1])
			}
		}
	}
}

func TestMakeTargetsExist(t *testing.T) {
	makefile := manual.Open(t, "../Makefile").Text
	for _, page := range manual.Pages(t, "..") {
		code := strings.Join(append(page.Commands(), codeSpan.FindAllString(page.Prose(), -1)...), "\n")
		for _, found := range makeTarget.FindAllStringSubmatch(code, -1) {
			if !strings.Contains(makefile, "\n"+found[1]+":") {
				t.Errorf("%s: the Makefile has no target %s", page.Path, found[1])
			}
		}
	}
}
