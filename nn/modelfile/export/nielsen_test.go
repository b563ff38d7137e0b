package export

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/recipe"
)

// smallBook is laid out as Python 2 saves it, with sizes last.
const smallBook = `{"cost": "CrossEntropyCost", "weights": [[[1.0, -2.0, 0.5, 0], [0.25, 1e-1, -1.0, 3.0]], [[2.0, -1.0], [-0.5, 1.5], [0.0, 1.0]]], ` +
	`"biases": [[[0.5], [-1.0]], [[0.0], [0.25], [-3.0]]], "sizes": [4, 2, 3]}`

// feedForward runs a file as the book does, and returns the outputs and the name of the cost.
func feedForward(t *testing.T, file, pixels []byte) (a []float64, cost string) {
	t.Helper()
	var book struct {
		Weights [][][]float64
		Biases  [][][1]float64
		Cost    string
	}
	if err := json.Unmarshal(file, &book); err != nil {
		t.Fatal(err)
	}
	for _, pixel := range pixels {
		a = append(a, float64(pixel)/256)
	}
	for layer, weights := range book.Weights {
		var next []float64
		for unit, row := range weights {
			z := book.Biases[layer][unit][0]
			for i, w := range row {
				z += w * a[i]
			}
			next = append(next, 1/(1+math.Exp(-z)))
		}
		a = next
	}
	return a, book.Cost
}

func loaded(t testing.TB, file []byte) *recipe.Model {
	t.Helper()
	model, err := Load("file", bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestTheBooksCodeGivesOurAnswersAndTheFileLoadsAgain(t *testing.T) {
	for _, keys := range []string{
		"layers=5&activation=sigmoid&loss=squared&input-divisor=256",
		"layers=5&activation=sigmoid&loss=squared&biases=false&input-floor=0.01",
		"layers=6,4&activation=tanh&input-floor=-1",
		"layers=none",
	} {
		model := trained(t, keys)
		file := written(t, nielsenFormat, model)
		expectSameAnswers(t, model, func(pixels []byte) []float64 {
			outputs, cost := feedForward(t, file, pixels)
			for i := 0; cost == "CrossEntropyCost" && i < len(outputs); i++ {
				outputs[i] /= 1 - outputs[i] // the odds of σ(z) are e^z
			}
			return normalised(outputs)
		})
		again := loaded(t, written(t, ModelFile, loaded(t, file)))
		expectSameAnswers(t, model, func(pixels []byte) []float64 { return predicted(again, pixels) })
		if !slices.Equal(again.Classes, model.Classes) || again.TrainedOn != "noise" {
			t.Errorf("%s came back as %+v", keys, again.Description)
		}
	}
}

func TestTheBooksFilesLoad(t *testing.T) {
	pixels := []byte{255, 40, 0, 128}
	outputs, _ := feedForward(t, []byte(smallBook), pixels)
	for _, file := range []string{
		smallBook,
		"\xff\xfe" + strings.Join(strings.Split(smallBook, ""), "\x00") + "\x00", // UTF-16, as PowerShell saves it
		strings.Replace(smallBook, "CrossEntropyCost", "QuadraticCost", 1),
		strings.Replace(smallBook, "[[0.5], [-1.0]]", "[0.5, -1.0]", 1),
		"\ufeff\r\n" + strings.Replace(smallBook, `"sizes"`, `"notes": {"epochs": [30]}, "sizes"`, 1) + "\r\n",
	} {
		model := loaded(t, written(t, ModelFile, loaded(t, []byte(file))))
		if got := predicted(model, pixels); !near(got, normalised(outputs)) || !slices.Equal(model.Classes, []string{"0", "1", "2"}) {
			t.Errorf("%s: classes %v get %v, want %v", file, model.Classes, got, normalised(outputs))
		}
		if note := SubmissionNote(model); !strings.Contains(note, "does not say what it was trained on") {
			t.Errorf("the note is %q", note)
		}
	}
}

func TestBadBookFilesAreRefused(t *testing.T) {
	with := func(text, replacement string) string { return strings.Replace(smallBook, text, replacement, 1) }
	for file, want := range map[string]string{
		"": "is empty",
		`{"label":1,"strokes":[[[0,0]]]}` + "\n{}":                       "not a network as Nielsen's book saves it",
		`{"sizes":[3,2],"weights":[[[1,2,3],[1,2,3]]],"biases":[[1,2]]}`: "not the pixels of a square picture",
		`{"weights":[` + strings.Repeat("[],", 40):                       "limit of 32 hidden layers",
		with("[4, 2, 3]", "[4, 3, 3]"):                                   "layer 1 has 2×4 weights and 2 biases, but sizes needs 3×4 and 3",
		with("[4, 2, 3]", "[4, 2]"):                                      "needs 1 layers",
		with("[4, 2, 3]", "[4, -2, 3]"):                                  "1 or more",
		with("[4, 2, 3]", "[784, 1000000000, 10]"):                       "limit of 20 million",
		with("[4, 2, 3]", "[4, 2, 300]"):                                 "256 classes",
		with("1e-1, ", ""):                                               "row 2 of a layer",
		with("1e-1", "NaN"):                                              "NaN or Infinity",
		with("1e-1", "-Infinity"):                                        "NaN or Infinity",
		with("1e-1", "1e99"):                                             "too large",
		with("1e-1", "null"):                                             "rows of numbers",
		with("CrossEntropyCost", "LogLikelihoodCost"):                    "is not the book's",
		with(`"sizes"`, `"activation": "relu", "sizes"`):                 "all sigmoid",
		with(`"sizes"`, `"inkling": {"format": "inkling"}, "sizes"`):     "format version",
		smallBook + smallBook:                                            "goes on after",
	} {
		if _, err := Load("net.json", strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "net.json: ") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for length := 1; length < len(smallBook); length++ {
		if _, err := Load("net.json", strings.NewReader(smallBook[:length])); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("cut to %d bytes: %v", length, err)
		}
	}
}

type endless byte

func (e endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = byte(e)
	}
	return len(buffer), nil
}

func TestAnEndlessValueIsRefused(t *testing.T) {
	for start, rest := range map[string]endless{`{"cost": "`: 'x', `{"weights": [[[1`: '1', `{"weights": `: ' '} {
		if _, err := Load("net.json", io.MultiReader(strings.NewReader(start), rest)); err == nil || !strings.Contains(err.Error(), "limit of 2 MiB") {
			t.Errorf("%s: %v", start, err)
		}
	}
}

func FuzzNielsen(f *testing.F) {
	f.Add([]byte(smallBook))
	f.Add(written(f, nielsenFormat, loaded(f, []byte(smallBook))))
	f.Fuzz(func(t *testing.T, file []byte) {
		model, err := readNielsen(bytes.NewReader(file))
		if err != nil {
			return
		}
		model.Predict(make([]byte, model.Height*model.Width), make([]float32, len(model.Classes)))
		if again := loaded(t, written(t, ModelFile, model)); again.Fingerprint() != model.Fingerprint() {
			t.Fatal("the model did not survive saving")
		}
	})
}
