package trainer

import (
	"bytes"
	"encoding/json"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// teach fine-tunes a model file on a dataset.Set. It answers with how many of
// the set's samples were right before and after, and with the taught model's file.
func teach(data recipe.Data, set, file []byte, breathe func()) (any, []byte, error) {
	if data.Train == nil {
		return nil, nil, errNoData
	}
	var own dataset.Set
	if err := json.Unmarshal(set, &own); err != nil {
		return nil, nil, err
	}
	model, err := modelfile.Read(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	taught, err := model.Taught(&own, data, breathe)
	if err != nil {
		return nil, nil, err
	}
	var answer bytes.Buffer
	err = modelfile.Write(&answer, taught)
	return [2]int{model.Evaluate(&own).Correct, taught.Evaluate(&own).Correct}, answer.Bytes(), err
}
