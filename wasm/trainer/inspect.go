package trainer

import "github.com/inkling/inkling/app/inspect"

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
