package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// fortySeven draws a 4 and a 7 with a square pen.
func fortySeven() image.Image {
	paper := image.NewGray(image.Rect(0, 0, 300, 200))
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	for _, line := range [][4]int{{70, 50, 55, 110}, {55, 110, 125, 108}, {110, 50, 105, 150}, {170, 52, 235, 50}, {235, 50, 195, 150}} {
		for step := range 101 {
			x, y := line[0]+(line[2]-line[0])*step/100, line[1]+(line[3]-line[1])*step/100
			draw.Draw(paper, image.Rect(x-3, y-3, x+4, y+4), image.Black, image.Point{}, draw.Src)
		}
	}
	return paper
}

func TestItBuildsInAnotherModuleAndReadsAPicture(t *testing.T) {
	const inkling = "github.com/inkling/inkling"
	root, rootErr := filepath.Abs("../..")
	source, sourceErr := os.ReadFile("main.go")
	sums, sumsErr := os.ReadFile("../../go.sum")
	module, moduleErr := os.ReadFile("../../go.mod")
	var picture bytes.Buffer
	if err := cmp.Or(rootErr, sourceErr, sumsErr, moduleErr, png.Encode(&picture, fortySeven())); err != nil {
		t.Fatal(err)
	}
	// Inkling's own requirements stand in for go mod tidy, which would need the network.
	module = bytes.Replace(module, []byte(inkling), []byte("example.com/reader"), 1)
	module = fmt.Appendf(module, "\nrequire %s v0.0.0\nreplace %[1]s => %q\n", inkling, root)
	folder := t.TempDir()
	for name, content := range map[string][]byte{"main.go": source, "go.mod": module, "go.sum": sums, "47.png": picture.Bytes()} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "go", "run", ".", filepath.Join(root, "static", "starter.safetensors"), "47.png")
	command.Dir, command.Env = folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if output, err := command.CombinedOutput(); err != nil || string(output) != "47\n" {
		t.Errorf("printed %q, want 47; error: %v", output, err)
	}
}
