package trainer

import (
	"bytes"
	"errors"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// survey scores a model file on the test set. It answers with an inspect.Survey and the pixels of its digits.
func survey(data recipe.Data, _, file []byte, breathe func()) (any, []byte, error) {
	const batch = 128
	if data.Train == nil {
		return nil, nil, errNoData
	}
	if data.Test == nil {
		return nil, nil, errors.New("there is no test set")
	}
	model, err := modelfile.Read(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	if err := model.Fits(data); err != nil {
		return nil, nil, err
	}
	test, err := data.Test.Align(model.Height, model.Width, model.Classes)
	if err != nil {
		return nil, nil, err
	}
	answers := make([]inspect.Digit, test.Len())
	for from := 0; from < len(answers); from += batch {
		model.PredictRange(test, from, min(from+batch, len(answers)), func(i int, probabilities []float32) {
			answers[i] = inspect.Judge(i, int(test.Labels[i]), probabilities)
		})
		breathe()
	}
	reply, pixels := inspect.NewSurvey(test.Name, len(model.Classes), answers, test)
	reply.Foreign = !model.LearnedFrom(data)
	return reply, pixels, nil
}
