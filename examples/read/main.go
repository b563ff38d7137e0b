// Read prints the handwritten digits in a picture, a row a line:
//
//	go run ./examples/read static/starter.safetensors picture.png
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/photo/picturefile"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: read MODEL PICTURE")
	}
	model, err := modelfile.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	rows, err := picturefile.Read(os.Args[2], model)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Println(row)
	}
}
