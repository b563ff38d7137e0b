package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/inkling/inkling/internal/reloop"
)

// notInlined lists, by program, packages with no inner loop that matters. Without inlining, the page is 6% smaller.
var notInlined = map[string][]string{
	"page": {goApp + "/...", "./app", "./app/state", "./wasm/...", "encoding/json", "regexp/...", "compress/...", "net/..."},
}

// compile builds ./wasm/NAME, and returns the paths of the binary and of the same toolchain's wasm_exec.js.
// The binary stays in build/, where the go command finds it up to date the next time.
func compile(name, modfile string) (binary, runtime string, err error) {
	binary = filepath.Join("build", "wasm", name+".wasm")
	arguments := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-modfile=" + modfile, "-o", binary}
	for _, pattern := range notInlined[name] {
		arguments = append(arguments, "-gcflags="+pattern+"=-l")
	}
	if _, err := goForWasm(append(arguments, "./wasm/"+name)...); err != nil {
		return "", "", err
	}
	root, err := goForWasm("env", "GOROOT")
	return binary, filepath.Join(root, "lib", "wasm", "wasm_exec.js"), err
}

// withRealLoops makes this module's inner loops about a third faster, and drops the function names.
func withRealLoops(binary []byte) ([]byte, error) {
	return reloop.Rewrite(binary, func(name string) bool { return strings.Contains(name, "inkling") }, false)
}

func goForWasm(args ...string) (string, error) {
	command := exec.Command("go", args...)
	// The first version of encoding/json makes a smaller download.
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=simd,nojsonv2")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}
