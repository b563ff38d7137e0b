package dataset

import (
	"slices"
	"testing"

	"github.com/inkling/inkling/nn/ink"
)

func TestStrokeFileIsRenderedLikeThePad(t *testing.T) {
	set, err := readOne("\ufeff"+
		`{"label": 7, "writer": "w", "strokes": [[[0, 0], [8, 0], [2.5, 1e1]], [[4, 5]]]}`+"\r\n\r\n"+
		`{"label": "1", "strokes": [[[3, 0], [3, 9]]]}`, nil)
	if err != nil {
		t.Fatal(err)
	}
	seven := ink.Drawing{{{X: 0, Y: 0}, {X: 8, Y: 0}, {X: 2.5, Y: 10}}, {{X: 4, Y: 5}}}.Digit()
	one := ink.Drawing{{{X: 3, Y: 0}, {X: 3, Y: 9}}}.Digit()
	if !slices.Equal(set.Pixels, append(seven[:], one[:]...)) {
		t.Error("the pixels differ from the pad's")
	}
	if !slices.Equal(set.Classes, []string{"1", "7"}) || !slices.Equal(set.Labels, []byte{1, 0}) {
		t.Errorf("classes %q, labels %v", set.Classes, set.Labels)
	}
}
