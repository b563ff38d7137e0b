package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/inkling/inkling/internal/spreadsheet"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// Submission writes Kaggle's ImageId,Label: the model's guess for each sample, in order, numbered from 1.
// It ignores the set's labels. Progress, unless nil, gets the share that is done after every few samples.
func Submission(w io.Writer, m *recipe.Model, set *dataset.Set, progress func(float64)) error {
	if set.Height != m.Height || set.Width != m.Width {
		return fmt.Errorf("%s has images of %d×%d pixels, but the model takes %d×%d", set.Name, set.Height, set.Width, m.Height, m.Width)
	}
	labels := make([]string, len(m.Classes))
	for class, name := range m.Classes {
		labels[class] = spreadsheet.Text(name)
	}
	const piece = 128
	table, rows, finite := csv.NewWriter(w), [][]string{{"ImageId", "Label"}}, true
	for from := 0; from < set.Len(); from += piece {
		to := min(from+piece, set.Len())
		m.PredictRange(set, from, to, func(i int, probabilities []float32) {
			if finite = finite && nn.AllFinite(probabilities); finite {
				rows = append(rows, []string{strconv.Itoa(i + 1), labels[slices.Index(probabilities, slices.Max(probabilities))]})
			}
		})
		if !finite {
			return errDiverged
		}
		if err := table.WriteAll(rows); err != nil {
			return err
		}
		if rows = rows[:0]; progress != nil {
			progress(float64(to) / float64(set.Len()))
		}
	}
	return table.WriteAll(rows)
}

// SubmissionNote warns that a model has seen Kaggle's test pictures, or may have. Otherwise it is "".
func SubmissionNote(m *recipe.Model) string {
	const consequence = "most of Kaggle's test pictures were among its training data, and its score there will be too good."
	switch {
	case m.MNIST:
		return "This model was trained on MNIST, so " + consequence
	case m.TrainedOn == unknownData:
		return "This model's file does not say what it was trained on. If that was MNIST, as in Nielsen's book, " + consequence
	}
	return ""
}
