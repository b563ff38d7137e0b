package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/inkling/inkling/internal/server"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/static"
)

const smallRecipe = "--preset plain --layers 8 --activation relu --loss cross-entropy --optimizer adam --rate 0.01 --batch 4 --epochs 5"

func testEnvironment(out io.Writer) *environment {
	return &environment{
		out: out, progress: io.Discard, listen: server.Listen,
		catchInterrupt: func(ctx context.Context) (context.Context, func()) { return ctx, func() {} },
		site:           func() (fs.FS, error) { return fstest.MapFS{"index.html": {Data: []byte("the page")}}, nil },
		starter:        func() []byte { return []byte(contentOf("starter")) },
		mnist:          func() (train, test []byte, err error) { return nil, nil, errors.New("no bundle") },
	}
}

func contentOf(path string) string {
	content, _ := os.ReadFile(path) // a missing file reads as empty, which no test expects
	return string(content)
}

// inFolderWithData moves to a new folder with small, easily learned data files.
func inFolderWithData(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	var threes, sevens, strokes string
	for i := range 50 { // all different, or none would be left to test on
		threes += fmt.Sprintf("3,%d,%d,0,0\n", 255-i, i)
		sevens += fmt.Sprintf("7,0,0,0,%d\n", 255-i)
		strokes += fmt.Sprintf(`{"label":1,"strokes":[[[0,0],[%d,300]]]}`+"\n"+`{"label":7,"strokes":[[[0,0],[200,0],[%[1]d,300]]]}`+"\n", i)
	}
	for name, content := range map[string]string{
		"both.csv":    threes + sevens,
		"sevens,.csv": "7,0,0,0,255\n7,0,0,1,255\n7,0,0,2,255\n7,0,0,3,255\n",
		"seven.csv":   "7,0,0,0,255\n",
		"nine.csv":    "9,0,0,255,0\n",
		"bad.csv":     "3,255,0,0,0\n7,0,x,0,0\n",
		"pen.jsonl":   strokes,
		"x.idx":       "\x00\x00\x08\x03\x00\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\xff",
		"y.idx":       "\x00\x00\x08\x01\x00\x00\x00\x01\x07",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

type fields map[string]any

// results runs a command with --json, and returns its lines.
func results(t *testing.T, env *environment, command string) (lines []fields) {
	t.Helper()
	var out bytes.Buffer
	env.out = &out
	if err := run(t.Context(), env, strings.Fields(command+" --json")); err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	for text := range bytes.Lines(out.Bytes()) {
		var line fields
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

func expect(t *testing.T, command string, want fields) fields {
	t.Helper()
	lines := results(t, testEnvironment(nil), command)
	last := lines[len(lines)-1]
	for name, value := range want {
		if fmt.Sprint(last[name]) != fmt.Sprint(value) {
			t.Errorf("%s: %s is %v, want %v", command, name, last[name], value)
		}
	}
	return last
}

func TestTrainThenEval(t *testing.T) {
	inFolderWithData(t)
	train := "train --data both.csv " + smallRecipe
	first := expect(t, train+" --out model", fields{
		"test_accuracy": 1, "test_samples": 10, "test_set": "a held-out tenth of both.csv", "validation_accuracy": nil,
	})
	expect(t, train+" --out starter", fields{"fingerprint": first["fingerprint"]})
	if contentOf("model") != contentOf("starter") {
		t.Error("one recipe gave two model files")
	}
	if other := expect(t, train+" --seed 99", nil); other["fingerprint"] == first["fingerprint"] {
		t.Error("--seed changed nothing")
	}
	expect(t, train+" --data nine.csv --test sevens,.csv --validation 20", fields{
		"test_accuracy": 1, "test_samples": 3, "validation_samples": 20, "trained_on": "both.csv + nine.csv",
	})
	expect(t, "eval --model model --data sevens,.csv", fields{"samples": 4, "accuracy": 1})
	expect(t, "eval --data x.idx --labels y.idx", fields{"samples": 1, "accuracy": 1})

	expect(t, "train --data pen.jsonl --out pen "+smallRecipe, fields{"test_accuracy": 1})
	expect(t, "eval --model pen --data pen.jsonl", fields{"samples": 100, "accuracy": 1})
}

func TestFailuresNameTheCauseAndLoseNothing(t *testing.T) {
	inFolderWithData(t)
	train := "train --data both.csv " + smallRecipe
	expect(t, train+" --out starter", nil)
	model, data := contentOf("starter"), contentOf("both.csv")
	for command, want := range map[string]string{
		train + " --rate fast --out starter":                     "rate=fast",
		train + " --data bad.csv --out starter":                  "bad.csv, line 2, column 3",
		train + " --test nine.csv":                               `class "9"`,
		train + " --out missing/model":                           "cannot write missing/model",
		train + " --out .":                                       "cannot write .",
		train + " --out ./both.csv":                              "would overwrite the data",
		train + " --test-transposed yes":                         "none is given",
		"train --data nine.csv":                                  "two classes",
		"train --labels y.idx":                                   "--labels needs",
		"train":                                                  "no bundle",
		"eval --data x.idx":                                      "--labels",
		"eval --data both.csv --labels y.idx":                    "1 labels",
		"eval --data pen.jsonl":                                  `class "1"`,
		"eval --data both.csv --class-names a,b":                 "the same --class-names",
		"eval --data missing.csv":                                "missing.csv",
		"eval --model both.csv --data both.csv":                  "both.csv: this is not an Inkling model",
		"predict --model starter --data both.csv --out both.csv": "would overwrite the data",
		"site both.csv":                                          "both.csv",
		"serve --addr 127.0.0.1:99999":                           "invalid port",
	} {
		var out bytes.Buffer
		if err := run(t.Context(), testEnvironment(&out), strings.Fields(command)); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %v after %q, want %s", command, err, &out, want)
		}
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(interrupted, testEnvironment(io.Discard), strings.Fields(train+" --seed 99 --out starter")); err == nil {
		t.Error("an interrupted run succeeded")
	}
	if contentOf("starter") != model || contentOf("both.csv") != data {
		t.Error("a failed command changed a file")
	}
}

func TestEveryRecipeKeyIsAFlag(t *testing.T) {
	inFolderWithData(t)
	want, err := recipe.Parse("preset=plain&layers=3&seed=5")
	if err != nil {
		t.Fatal(err)
	}
	command := "train --data both.csv"
	for _, key := range recipe.Keys() {
		command += " --" + key.Name + "=" + want.Get(key.Name)
	}
	expect(t, "train --data both.csv --preset plain --layers 3 --seed 5", fields{"fingerprint": expect(t, command, nil)["fingerprint"]})
}

func TestBuiltInMNIST(t *testing.T) {
	if _, _, err := static.MNIST(); err != nil {
		t.Skip(err)
	}
	env := testEnvironment(nil)
	env.mnist, env.starter = static.MNIST, static.Starter
	lines := results(t, env, "train --preset rashid")
	if last := lines[len(lines)-1]; last["test_samples"] != 10000.0 || last["test_accuracy"].(float64) < 0.94 {
		t.Errorf("rashid: %v", last)
	}
	if starter := results(t, env, "eval")[0]; starter["samples"] != 10000.0 || starter["accuracy"].(float64) < 0.99 {
		t.Errorf("the starter: %v", starter)
	}
}

func TestSite(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, "site public", fields{"dir": "public"})
	if page := contentOf("public/index.html"); page != "the page" {
		t.Errorf("got %q", page)
	}
}

func TestServePrintsAWorkingAddress(t *testing.T) {
	printed, out := io.Pipe()
	go func() {
		out.CloseWithError(run(t.Context(), testEnvironment(out), strings.Fields("serve --json --addr 127.0.0.1:0")))
	}()
	var result serveResult
	if err := json.NewDecoder(printed).Decode(&result); err != nil {
		t.Fatal(err)
	}
	response, err := http.Get(result.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, err := io.ReadAll(response.Body); err != nil || string(page) != "the page" {
		t.Errorf("got %q, %v", page, err)
	}
}
