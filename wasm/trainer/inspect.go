package trainer

import (
	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/source"
)

// examples answers with a source.Summary of the samples that runs are scored on, even if those are a held-out part.
func examples(_ *Trainer, q *question) (any, []byte, error) {
	test := q.held.data.Test
	if test == nil {
		return nil, nil, errNoData
	}
	return source.Summarise(test, test.Classes), nil, nil
}

// survey scores a model file on the test set. It answers with an inspect.Survey and the pixels of its digits.
func survey(_ *Trainer, q *question) (any, []byte, error) {
	const batch = 128
	data := q.held.data
	if data.Test == nil {
		return nil, nil, errNoData
	}
	model, err := q.model()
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
		q.breathe()
	}
	reply, pixels := inspect.NewSurvey(test.Name, len(model.Classes), answers, test)
	reply.Foreign = !model.LearnedFrom(data)
	return reply, pixels, nil
}
