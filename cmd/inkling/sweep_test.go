package main

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"
)

func TestSweep(t *testing.T) {
	inFolderWithData(t)
	const flags = " --data pen.jsonl --preset plain --batch 2 --epochs 3"
	lines := results(t, testEnvironment(nil), "sweep --vary rate=1e9,0.05 --repeats 2 --plot plot.svg --csv runs.csv"+flags)
	if len(lines) != 4 || lines[0]["status"] != "diverged" || lines[0]["test_accuracy"] != nil || lines[3]["validation_accuracy"] != 1.0 {
		t.Fatalf("got %v", lines)
	}
	expect(t, "train --rate 0.05 --seed 2 --validation 15"+flags, fields{"fingerprint": lines[3]["fingerprint"], "recipe": lines[3]["recipe"]})
	var plot struct {
		Texts []string `xml:"text"`
	}
	err := xml.Unmarshal([]byte(contentOf("plot.svg")), &plot)
	if text := strings.Join(plot.Texts, " "); err != nil || !strings.Contains(text, "validation set") || !strings.Contains(text, "2 diverged") {
		t.Errorf("the plot says %q, %v", text, err)
	}
	if table := contentOf("runs.csv"); strings.Count(table, "\n") != 5 {
		t.Errorf("the table is %s", table)
	}
}

func TestSweepRefusesBeforeAnyRun(t *testing.T) {
	inFolderWithData(t)
	for flags, want := range map[string]string{
		"--vary layers=8/conv5x8":                      "conv5x8",
		"--vary rate":                                  "one key and its values",
		"--vary rate=1 --vary batch=2":                 "one key and its values",
		"--vary rate=1 --plot both.csv":                "overwrite",
		"--vary rate=1 --plot plot.svg --validation 0": "none to show",
	} {
		var out bytes.Buffer
		err := run(t.Context(), testEnvironment(&out), strings.Fields("sweep --data both.csv --preset plain "+flags))
		if err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %v after %q, want %q", flags, err, out.String(), want)
		}
	}
}

func TestAnSVMHasNoEpochsAndTakesACapitalC(t *testing.T) {
	inFolderWithData(t)
	lines := results(t, testEnvironment(nil), "train --data both.csv --preset svm --C 2")
	if len(lines) != 1 || lines[0]["test_accuracy"] != 1.0 || lines[0]["recipe"].(map[string]any)["c"] != 2.0 {
		t.Errorf("got %v", lines)
	}
}
