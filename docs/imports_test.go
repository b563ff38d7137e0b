package docs

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/inkling/inkling/"

// layers is the table of architecture.md: a package imports only from its own row and those below.
// A name stands for all packages under it that are not named themselves.
var layers = [][]string{
	{"cmd", "bench", "browsertest", "docs", "examples", "interop", "internal/cmd", "internal/browser"},
	{"wasm", "internal/publish"},
	{"app"},
	{"internal"},
	{"nn/modelfile/export"},
	{"nn/sweep", "nn/modelfile"},
	{"nn/reading", "nn/photo"},
	{"nn/recipe"},
	{"nn/svm", "nn/dataset"},
	{"nn/sketch", "nn/ink"},
	{"nn"},
	{"nn/internal/kernel"},
	{"static", "internal/spreadsheet"},
}

var (
	goApp   = "github.com/maxence-charriere/go-app"
	browser = []string{goApp, "github.com/chromedp", "net/http"}
)

// mayNotLink lists what packages must not depend on, even through others.
var mayNotLink = map[string][]string{
	"nn":              append([]string{"app", "wasm", "static"}, browser...),
	"internal/server": {"nn", "app", "wasm", "static"},
	"wasm/worker":     {goApp, "net/http"},
	"cmd":             {goApp},
	"app/state":       browser, "app/chart": browser, "app/inspect": browser,
	"app/link": browser, "app/source": browser, "app/store": browser,
}

func under(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// layerOf is -1 for a package that is not ours.
func layerOf(path string) int {
	layer, longest := -1, 0
	for i, folders := range layers {
		for _, folder := range folders {
			if under(path, folder) && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

func TestImportsPointOneWay(t *testing.T) {
	for _, target := range []string{"linux/amd64", "js/wasm"} {
		t.Run(target, func(t *testing.T) {
			system, processor, _ := strings.Cut(target, "/")
			list := exec.Command("go", "list", "-buildvcs=false", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "../...")
			list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor), os.Stderr
			output, err := list.Output()
			if err != nil || !strings.Contains(string(output), module+"nn|") {
				t.Fatalf("go list did not find nn: %v", err)
			}
			for line := range strings.Lines(string(output)) {
				parts := strings.Split(line, "|")
				checkImports(t, strings.TrimPrefix(parts[0], module), strings.Fields(parts[1]))
				checkLinks(t, strings.TrimPrefix(parts[0], module), strings.Fields(strings.ReplaceAll(parts[2], module, "")))
			}
		})
	}
}

func checkImports(t *testing.T, path string, imports []string) {
	t.Helper()
	if _, err := os.ReadDir("../" + path); err != nil { // has Go's test cache notice edits, which `go list` hides from it
		t.Error(err)
	}
	if layerOf(path) < 0 {
		t.Errorf("%s is in no layer", path)
	}
	if slices.Contains(imports, "unsafe") && !under(path, "nn/internal/kernel") {
		t.Errorf("%s imports unsafe", path)
	}
	if slices.Contains(imports, "syscall/js") && !under(path, "wasm") {
		t.Errorf("%s imports syscall/js", path)
	}
	for _, imported := range imports {
		if ours, ok := strings.CutPrefix(imported, module); ok && layerOf(ours) < layerOf(path) {
			t.Errorf("%s imports %s, which is above it", path, ours)
		}
	}
}

func checkLinks(t *testing.T, path string, linked []string) {
	t.Helper()
	for folder, barred := range mayNotLink {
		for _, name := range barred {
			if under(path, folder) && slices.ContainsFunc(linked, func(other string) bool { return under(other, name) }) {
				t.Errorf("%s depends on %s", path, name)
			}
		}
	}
}
