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
	table, rows := csv.NewWriter(w), [][]string{{"ImageId", "Label"}}
	err := Guesses(m, set, func(first int, classes []int) error {
		for i, class := range classes {
			rows = append(rows, []string{strconv.Itoa(first + i + 1), spreadsheet.Text(m.Classes[class])})
		}
		err := table.WriteAll(rows)
		if rows = rows[:0]; progress != nil {
			progress(float64(first+len(classes)) / float64(set.Len()))
		}
		return err
	})
	if err != nil {
		return err
	}
	return table.WriteAll(rows)
}

// Guesses gives visit the model's classes for a few samples at a time, in order, with the index of the first.
func Guesses(m *recipe.Model, set *dataset.Set, visit func(first int, classes []int) error) error {
	if set.Height != m.Height || set.Width != m.Width {
		return fmt.Errorf("%s has images of %d×%d pixels, but the model takes %d×%d", set.Name, set.Height, set.Width, m.Height, m.Width)
	}
	const piece = 128
	for from := 0; from < set.Len(); from += piece {
		classes, finite := make([]int, min(piece, set.Len()-from)), true
		m.PredictRange(set, from, from+len(classes), func(i int, probabilities []float32) {
			finite = finite && nn.AllFinite(probabilities)
			classes[i-from] = slices.Index(probabilities, slices.Max(probabilities))
		})
		if !finite {
			return errDiverged
		}
		if err := visit(from, classes); err != nil {
			return err
		}
	}
	return nil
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
