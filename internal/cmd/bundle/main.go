// Command bundle builds the static site into static/bundle/site, where package static embeds it.
// Run it from the root of the module. Every URL in the site is relative, and every file but
// index.html and the service worker has a hash of its content in its name,
// so that a page never meets files of another build.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/inkling/inkling/internal/publish"
	"github.com/inkling/inkling/wasm/message"
)

const (
	sources = "static/src/"
	output  = "static/bundle/"
)

func main() {
	log.SetFlags(0)
	if err := build(); err != nil {
		log.Fatalf("The site was not built: %v", err)
	}
}

func build() error {
	site := &site{dir: output + "site"}
	mnist, err := addMNIST(site, output+"mnist.json")
	if err != nil {
		return err
	}
	pageModule, err := withoutServer()
	if err != nil {
		return err
	}
	page, err := addProgram(site, "page", pageModule, publish.Assets+"/", "offline.js")
	if err != nil {
		return err
	}
	worker, err := addProgram(site, "worker", "go.mod", "") // a worker's URLs start from its script
	if err != nil {
		return err
	}
	icons, err := addIcons(site, site.read(sources+"icon.svg"))
	if err != nil {
		return err
	}
	front, err := publish.Front(message.Site{
		Build:   fmt.Sprintf("%.6x", sha256.Sum256([]byte(page.script+worker.script))),
		Starter: site.add("starter.safetensors", site.read("static/starter.safetensors")),
		Style:   site.add("style.css", bytes.ReplaceAll(styleSheet(site), []byte("icon.svg"), []byte(path.Base(icons.Vector)))),
		Script:  page.script, Worker: worker.script, Programs: []string{page.wasm, worker.wasm},
		MNIST: mnist, Icons: icons,
	})
	if err != nil {
		return err
	}
	return site.finish(front)
}

// styleSheet joins the shared style sheet and, so that they can override it, those of the views.
func styleSheet(site *site) []byte {
	const shared = sources + "style.css"
	sheet := site.read(shared)
	names, _ := filepath.Glob(sources + "*.css") // fails only on a malformed pattern
	for _, name := range names {
		if filepath.ToSlash(name) != shared {
			sheet = append(sheet, site.read(name)...)
		}
	}
	return sheet
}

// A program is the URLs of a wasm file and of the script that starts it.
type program struct{ wasm, script string }

// addProgram adds a program, whose script is NAME.js after any others that it needs.
func addProgram(site *site, name, modfile, assetsFromProgram string, needs ...string) (program, error) {
	binary, runtime, err := compile(name, modfile)
	if err != nil {
		return program{}, err
	}
	code, err := withRealLoops(site.read(binary))
	if err != nil {
		return program{}, err
	}
	wasm := site.add(name+".wasm", code)
	script := fmt.Appendf(site.read(runtime), "\nconst wasmURL = %q;\n", assetsFromProgram+path.Base(wasm))
	for _, source := range slices.Concat([]string{"run.js"}, needs, []string{name + ".js"}) {
		script = fmt.Appendf(script, "\n%s", site.read(sources+source))
	}
	return program{wasm, site.add(name+".js", script)}, nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
