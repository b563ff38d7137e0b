package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/inkling/inkling/static"
)

func expectRefusals(t *testing.T, refusals map[string]string) {
	t.Helper()
	for command, want := range refusals {
		var out bytes.Buffer
		if err := run(t.Context(), testEnvironment(&out), strings.Fields(command)); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: printed %q and failed with %v, want only %q", command, &out, err, want)
		}
	}
}

func TestExportAndLoadAgain(t *testing.T) {
	inFolderWithData(t)
	expect(t, "train --data both.csv --out relu "+smallRecipe, nil)
	expect(t, "train --data both.csv --out tanh "+strings.Replace(smallRecipe, "relu", "tanh", 1), nil)
	expect(t, "export --model tanh --format nielsen --out book.json", fields{"file": "book.json", "format": "nielsen"})
	expect(t, "export --model book.json --format safetensors --out back", nil)
	expect(t, "eval --model back --data both.csv", fields{"accuracy": 1})
	expect(t, "export --model relu --format ONNX --out m.onnx", nil)
	expect(t, "export --model relu --format npz --out m.npz", nil)

	book, model := contentOf("book.json"), contentOf("relu")
	expectRefusals(t, map[string]string{
		"export --model relu --format nielsen --out book.json": "it has relu units",
		"export --model relu --format onnx --out ./relu":       "would overwrite the model file",
		"export --model relu --format pt --out x":              "choose onnx, npz, nielsen or safetensors",
		"eval --model m.onnx --data both.csv":                  "m.onnx: this is an ONNX file",
		"eval --model m.npz --data both.csv":                   "m.npz: this is an .npz",
		"eval --model both.csv --data both.csv":                "both.csv: this is not an Inkling model file",
	})
	if contentOf("book.json") != book || contentOf("relu") != model {
		t.Error("a refused export changed a file")
	}
}

func TestPredict(t *testing.T) {
	inFolderWithData(t)
	expect(t, "train --data both.csv --out model "+smallRecipe, nil)
	for name, content := range map[string]string{
		"test.csv":  "pixel0,pixel1,pixel2,pixel3\n0,0,0,255\n255,0,0,0\n0,0,0,250\n",
		"blank.csv": "0" + strings.Repeat(",0", 784) + "\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	predict := func(flags string) (submission, notes string) {
		var out, progress bytes.Buffer
		env := testEnvironment(&out)
		env.progress, env.starter = &progress, static.Starter
		if err := run(t.Context(), env, strings.Fields("predict "+flags)); err != nil {
			t.Fatal(err)
		}
		return out.String(), progress.String()
	}
	if got, notes := predict("--model model --data test.csv"); got != "ImageId,Label\n1,7\n2,3\n3,7\n" || strings.Contains(notes, "MNIST") {
		t.Errorf("printed %q, and noted %q", got, notes)
	}
	if _, notes := predict("--model starter --data blank.csv"); !strings.Contains(notes, "trained on MNIST") {
		t.Errorf("of the starter, noted only %q", notes)
	}
	expectRefusals(t, map[string]string{
		"predict --data test.csv":                "--model starter",
		"predict --model model --data blank.csv": "28×28 pixels, but the model takes 2×2",
	})
}
