package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestInspectReportsAndIsCorrected(t *testing.T) {
	inFolderWithData(t)
	plain := expect(t, "inspect both.csv", fields{
		"samples": 100, "height": 2, "width": 2, "classes": "[3 7]", "label_counts": "[50 50]", "grouped_by_label": true,
	})
	expect(t, "inspect both.csv --class-names three,seven", fields{"classes": "[three seven]"})
	if turned := expect(t, "inspect both.csv --transposed yes", nil); turned["checksum"] == plain["checksum"] {
		t.Error("--transposed changed nothing")
	}
	seven := expect(t, "inspect seven.csv", fields{"samples": 1})
	expect(t, "inspect x.idx --labels y.idx", fields{"checksum": seven["checksum"]})
	expect(t, "inspect y.idx x.idx", fields{"checksum": seven["checksum"]})
	if lines := results(t, testEnvironment(nil), "inspect both.csv seven.csv"); len(lines) != 2 {
		t.Errorf("two files gave %v", lines)
	}
}

func TestInspectDrawsSamplesAndNamesTheFlags(t *testing.T) {
	inFolderWithData(t)
	var out bytes.Buffer
	if err := run(t.Context(), testEnvironment(&out), strings.Fields("inspect seven.csv")); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"--label-column first", "\n7\n ▄\n"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestSamplesThatWereTrainedOnAreNotScored(t *testing.T) {
	inFolderWithData(t)
	expect(t, "train --data both.csv --test sevens,.csv --out model "+smallRecipe, fields{"test_samples": 3, "test_repeated": 1})
	expect(t, "eval --model model --data sevens,.csv --trained-on both.csv", fields{"samples": 3, "repeated": 1, "training_data": false})
	expect(t, "eval --model model --data both.csv", fields{"samples": 100, "training_data": true})
}
