package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestTextFromFilesDoesNotSteerTheTerminal(t *testing.T) {
	inFolderWithData(t)
	const name = "a\x1b[2J\u009b1m\u202e\a"
	if err := os.Rename("both.csv", name+".csv"); err != nil {
		t.Skip(err)
	}
	data := " --data " + name + ".csv "
	for _, command := range []string{
		"train --out starter" + data + smallRecipe, "sweep --vary rate=0.1" + data + smallRecipe,
		"eval" + data, "predict --model starter" + data, "inspect " + name + ".csv",
	} {
		for _, format := range []string{"", " --json"} {
			var out bytes.Buffer
			env := testEnvironment(&out)
			env.progress = &out
			if err := run(t.Context(), env, strings.Fields(command+format)); err != nil {
				t.Fatalf("%q: %q", command, err)
			}
			if text := out.String(); strings.ContainsAny(text, "\x1b\u009b\u202e\a") || !strings.Contains(text, "[2J") {
				t.Errorf("%q printed %q", command+format, text)
			}
		}
	}
	expect(t, "inspect "+name+".csv", fields{"file": name + ".csv"}) // JSON loses nothing
}
