package picturefile

import (
	"bytes"

	"github.com/inkling/inkling/nn/dataset"
)

// nn/dataset cannot import this package, which depends on it, and which a page must not link.
func init() {
	dataset.RegisterPictures(func(file []byte) (dataset.Picture, error) { return Decode(bytes.NewReader(file)) })
}
