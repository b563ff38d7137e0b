package trainer

import (
	"errors"

	"github.com/inkling/inkling/nn/recipe"
)

// survey scores a model file on the test set.
func survey(recipe.Data, []byte, []byte, func()) (any, []byte, error) {
	return nil, nil, errors.ErrUnsupported
}
