//go:build js && wasm

package main

// Folders of pictures are decoded in Go: the browser would take a round trip for each small
// file, and may alter its pixels. The import lets dataset.Open read them.
import _ "github.com/inkling/inkling/nn/photo/picturefile"
