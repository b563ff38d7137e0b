package dataset_test

import (
	"fmt"
	"log"

	"github.com/inkling/inkling/nn/dataset"
)

// For a file on disk, call ReadFile, or give Open the result of FilesAt.
func Example() {
	file := dataset.FileOf("bars.csv", []byte(`label,pixel0,pixel1,pixel2,pixel3
upright,255,0,255,0
flat,255,255,0,0
flat,0,0,255,255
`))
	contents, err := dataset.Open([]dataset.File{file}, dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	set := contents.Set
	fmt.Printf("%s of %d×%d: %v %v\n", contents.Format, set.Height, set.Width, set.Classes, set.Counts())
	// Output: CSV of 2×2: [flat upright] [2 1]
}
