// Command bundle builds the static site into static/bundle/site, where package static embeds it.
// Run it from the root of the module. Every URL in the site is relative, and every file but
// index.html has a hash of its content in its name, so that a page never meets files of another build.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html/template"
	"log"
	"os"
	"path"
	"path/filepath"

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
	pageScript, err := addProgram(site, "page", pageModule, assets+"/")
	if err != nil {
		return err
	}
	workerScript, err := addProgram(site, "worker", "go.mod", "") // a worker's URLs start from its script
	if err != nil {
		return err
	}
	starter := site.add("starter.safetensors", site.read("static/starter.safetensors"))
	icon := site.add("icon.svg", site.read(sources+"icon.svg"))
	style := site.add("style.css", bytes.ReplaceAll(styleSheet(site), []byte("icon.svg"), []byte(path.Base(icon))))

	build := fmt.Sprintf("%.6x", sha256.Sum256([]byte(pageScript+workerScript)))
	description, err := json.Marshal(message.Site{Build: build, Starter: starter, Worker: workerScript, MNIST: mnist})
	if err != nil {
		return err
	}
	index, err := template.ParseFiles(sources + "index.html")
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = index.Execute(&page, map[string]string{
		"Site": string(description), "Icon": icon, "Style": style, "Starter": starter, "Script": pageScript,
	})
	if err != nil {
		return err
	}
	return site.finish(page.Bytes())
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

// addProgram adds a wasm program and the script that starts it, and returns the script's URL.
func addProgram(site *site, name, modfile, assetsFromProgram string) (string, error) {
	binary, runtime, err := compile(name, modfile)
	if err != nil {
		return "", err
	}
	program, err := withRealLoops(site.read(binary))
	if err != nil {
		return "", err
	}
	wasmURL := assetsFromProgram + path.Base(site.add(name+".wasm", program))
	script := fmt.Appendf(site.read(runtime), "\nconst wasmURL = %q;\n\n%s\n%s", wasmURL, site.read(sources+"run.js"), site.read(sources+name+".js"))
	return site.add(name+".js", script), nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
