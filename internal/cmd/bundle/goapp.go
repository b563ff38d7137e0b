package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
)

const goApp = "github.com/maxence-charriere/go-app/v10"

// fileServer matches the lines by which go-app's resource.go can serve a folder.
var fileServer = regexp.MustCompile(`(?m)^.*("net/http"|http\.FileServer|http\.Handler).*\n`)

// withoutServer returns a go.mod in which go-app is a copy without its HTTP server. The page never
// calls that, but importing net/http is enough to link the start-up code and tables of all of TLS.
// Should a new go-app need what is cut, the page fails to compile.
func withoutServer() (modfile string, err error) {
	original, err := goForWasm("list", "-f", "{{.Module.Dir}}", goApp+"/pkg/app")
	if err != nil {
		return "", err
	}
	copied := filepath.Join("build", "go-app")
	modfile = filepath.Join("build", "page.mod")
	if err := os.RemoveAll(copied); err != nil {
		return "", err
	}
	same := func(content []byte) []byte { return content }
	resource := filepath.Join("pkg", "app", "resource.go")
	return modfile, errors.Join(
		os.CopyFS(filepath.Join(copied, "pkg"), os.DirFS(filepath.Join(original, "pkg"))),
		os.Remove(filepath.Join(copied, "pkg", "app", "http.go")),
		os.Remove(filepath.Join(copied, "pkg", "app", "static.go")),
		os.Remove(filepath.Join(copied, "pkg", "app", "wasm.go")),
		copyEdited(filepath.Join(original, resource), filepath.Join(copied, resource), func(source []byte) []byte {
			return fileServer.ReplaceAll(source, nil)
		}),
		copyEdited(filepath.Join(original, "go.mod"), filepath.Join(copied, "go.mod"), same),
		copyEdited("go.sum", filepath.Join("build", "page.sum"), same),
		copyEdited("go.mod", modfile, func(module []byte) []byte {
			return append(module, "\nreplace "+goApp+" => ./build/go-app\n"...)
		}),
	)
}

func copyEdited(from, to string, edit func([]byte) []byte) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeWhole(to, edit(content))
}
