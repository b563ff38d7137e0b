package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSubmissionHasARowForEverySampleInOrder(t *testing.T) {
	model, set := trained(t, "layers=20"), noise(300)
	want, cells := "ImageId,Label\n", []string{"-1", `"'=é,"`, "十"}
	for i := range set.Len() {
		pixels, _ := set.Sample(i)
		probabilities := predicted(model, pixels)
		want += fmt.Sprintf("%d,%s\n", i+1, cells[slices.Index(probabilities, slices.Max(probabilities))])
	}
	for _, cell := range cells {
		if !strings.Contains(want, ","+cell+"\n") {
			t.Fatalf("no sample is taken for %s", cell)
		}
	}
	var got strings.Builder
	var shares []float64
	if err := Submission(&got, model, set, func(share float64) { shares = append(shares, share) }); err != nil || got.String() != want {
		t.Errorf("failed with %v, or wrote\n%s\nwant\n%s", err, &got, want)
	}
	if len(shares) < 2 || !slices.IsSorted(shares) || slices.Max(shares) != 1 {
		t.Errorf("progress was %v", shares)
	}
	if note := SubmissionNote(model); note != "" {
		t.Errorf("a model trained on noise has the note %q", note)
	}
}
