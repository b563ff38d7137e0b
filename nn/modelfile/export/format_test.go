package export

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
)

var _ = nn.Activations.Register(&nn.Activation{
	Name: "half", Function: func(z float32) float32 { return z / 2 }, Slope: func(_, _ float32) float32 { return 0.5 },
})

func TestONNXGivesOurProbabilities(t *testing.T) {
	for _, keys := range []string{
		"layers=none",
		"layers=7,5&activation=sigmoid&loss=squared&biases=false&input-floor=0.01&dropout=0.2",
		"layers=conv3x4,pool,conv2x3,6&input-divisor=256",
		"layers=pool,conv2x3,pool,5,conv1x4&activation=tanh&input-floor=-0.5&biases=false",
		"layers=conv3x2,pool&members=3&loss=squared",
	} {
		model := trained(t, keys)
		file := written(t, onnxFormat, model)
		expectSameAnswers(t, model, func(pixels []byte) []float64 {
			return runONNX(file, tensor{[]int{1, 1, height, width}, floats(pixels)}).values
		})
		metadata := map[string]string{}
		for _, entry := range decode(string(file)).texts[14] {
			metadata[decode(entry).texts[1][0]] = decode(entry).texts[2][0]
		}
		if metadata["classes"] != `["-1","=é,","十"]` || metadata["recipe"] != model.Recipe.String() {
			t.Errorf("the metadata is %q", metadata)
		}
	}
}

func TestNPZFollowsTheNpyFormat(t *testing.T) {
	model := trained(t, "layers=conv3x2,pool&members=2")
	file := written(t, npzFormat, model)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	last := model.Tensors()[6]
	for name, want := range map[string]struct {
		dtype, shape string
		values       any
	}{
		"classes":                {"<U3", "(3,)", []rune("-1\x00=é,十\x00\x00")},
		"layers":                 {"<U6", "(3,)", []rune("conv1\x00pool\x00\x00dense2")},
		"activations":            {"<U7", "(3,)", []rune("relu\x00\x00\x00none\x00\x00\x00softmax")},
		"members":                {"<U8", "(2,)", []rune("member1.member2.")},
		"input_shape":            {"<i8", "(2,)", []int64{height, width}},
		"input_scale":            {"<f4", "()", float32(1.0 / 255)},
		"member2.dense2.weights": {"<f4", "(30,3,)", last.Values},
	} {
		header := "{'descr': '" + want.dtype + "', 'fortran_order': False, 'shape': " + want.shape + ", }"
		content, _ := binary.Append([]byte("\x93NUMPY\x01\x00\x76\x00"+header+strings.Repeat(" ", 117-len(header))+"\n"), binary.LittleEndian, want.values)
		if got, err := fs.ReadFile(archive, name+".npy"); err != nil || !bytes.Equal(got, content) {
			t.Errorf("%s is %q (%v), want %q", name, got, err, content)
		}
	}
}

func TestFormatsSayWhyTheyCannotHoldAModel(t *testing.T) {
	for keys, reasons := range map[string]map[string]string{
		"method=svm":                      {"onnx": "support vector", "nielsen": "support vector"},
		"layers=3&activation=half":        {"onnx": `"half" is a Go function`, "nielsen": "half units"},
		"layers=none&activation=half":     {},
		"layers=3":                        {"nielsen": "relu units"},
		"layers=conv3x2&activation=tanh":  {"nielsen": "the layer conv3x2"},
		"layers=pool,3&activation=tanh":   {"nielsen": "the layer pool"},
		"layers=none&members=2":           {"nielsen": "2 networks"},
		"layers=3&activation=tanh&seed=2": {},
	} {
		model := trained(t, keys)
		for _, format := range append(slices.Clone(Formats), ModelFile) {
			var file bytes.Buffer
			err, reason := format.Write(&file, model), reasons[format.Name]
			if reason == "" && (err != nil || !bytes.Equal(file.Bytes(), written(t, format, model))) {
				t.Errorf("%s as %s: failed with %v, or gave other bytes a second time", keys, format.Name, err)
			}
			if reason != "" && (err == nil || !strings.Contains(err.Error(), reason) || file.Len() > 0) {
				t.Errorf("%s as %s: wrote %d bytes and failed with %v, want %s", keys, format.Name, file.Len(), err, reason)
			}
		}
	}
}

func TestONNXRefusesALayerOfANewKind(t *testing.T) {
	type novel struct{ nn.Pool }
	if err := checkOperators([]layer{{LayerPlan: nn.LayerPlan{Layer: novel{}}}}); err == nil {
		t.Error("the layer would have been left out of the graph")
	}
}
