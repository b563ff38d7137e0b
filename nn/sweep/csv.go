package sweep

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/inkling/inkling/internal/spreadsheet"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// WriteCSV writes a row for each outcome: its results, every key of its recipe, and its data.
func WriteCSV(w io.Writer, outcomes []Outcome) error {
	keys, results := recipe.KeyNames(), []string{"name", "status", "validation_accuracy", "test_accuracy", "seconds", "fingerprint"}
	rows := [][]string{slices.Concat(results, keys, []string{"data"})}
	for _, o := range outcomes {
		row := []string{spreadsheet.Text(o.Name), o.Status(), "", "", "", ""}
		if r := o.Result; r != nil {
			copy(row[2:], []string{accuracy(r.Validation), accuracy(r.Test), strconv.FormatFloat(r.Seconds, 'f', 3, 64), r.Fingerprint})
		}
		for _, key := range keys {
			row = append(row, o.Recipe.Get(key))
		}
		rows = append(rows, append(row, spreadsheet.Text(o.Data)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func accuracy(score *nn.Score) string {
	if score == nil {
		return ""
	}
	return strconv.FormatFloat(score.Accuracy(), 'f', -1, 64)
}
