package recipe

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

// bands are 16×16 pictures of specks, with more of them in the band that is their class.
func bands(count int, seed uint64) *dataset.Set {
	random := rand.New(rand.NewPCG(seed, 0))
	set := &dataset.Set{Name: "bands", Height: 16, Width: 16, Classes: []string{"0", "1", "2", "3"}}
	for range count {
		label := random.IntN(4)
		for i := range 256 {
			var pixel byte
			if random.IntN(10) == 0 || i/64 == label && random.IntN(5) == 0 {
				pixel = byte(128 + random.IntN(128))
			}
			set.Pixels = append(set.Pixels, pixel)
		}
		set.Labels = append(set.Labels, byte(label))
	}
	return set
}

var small = Data{Train: bands(600, 1), Test: bands(200, 2)}

func train(t *testing.T, fragment string, data Data) *Result {
	t.Helper()
	_, result, err := Train(must(Parse(fragment)), data)
	if err != nil {
		t.Fatalf("%s: %v", fragment, err)
	}
	return result
}

// spelledOut gives each preset as keys over plain.
var spelledOut = map[string]string{
	"quick": "layers=conv5x8,pool,conv5x32,pool,128&optimizer=adam&beta1=0.8&beta2=0.95&rate=0.01&schedule=one-cycle" +
		"&target-off=0.005&target-on=0.955&augment=affine&forms=3000",
	"best": "layers=conv5x32,pool,conv3x64,conv3x64,pool,256&init=he&optimizer=adam&beta2=0.99&rate=0.003&schedule=one-cycle" +
		"&weight-decay=0.05&target-off=0.005&target-on=0.955&epochs=10&augment=affine",
	"record": "layers=conv5x32,pool,conv3x64,conv3x64,pool,256&init=he&optimizer=adam&beta2=0.99&rate=0.003&schedule=one-cycle" +
		"&weight-decay=0.05&target-off=0.005&target-on=0.955&epochs=16&augment=elastic&augment-strength=0.7&members=6",
	"rashid": "layers=100&activation=sigmoid&loss=squared&biases=false&input-floor=0.01&target-off=0.01&target-on=0.99" +
		"&init=rashid&batch=1&shuffle=false&rate=0.1&epochs=1&error-rule=rashid",
	"nielsen": "layers=30&activation=sigmoid&loss=squared&init=normal&input-divisor=256&validation=10000&batch=10&rate=3&epochs=30",
	"sklearn": "layers=30&activation=sigmoid&init=sklearn&optimizer=nesterov&beta1=0.9&rate=3&batch=200&epochs=200&input-divisor=256" +
		"&weight-decay=0.0000005&patience=11&stop-on=training-loss",
	"svm":   "method=svm&C=5&gamma=0.02&input-divisor=256",
	"plain": "input-divisor=255&biases=true&init=glorot&schedule=constant&epochs=1&augment=none&validation=0",
}

func TestPresetsAreOnlyKeys(t *testing.T) {
	for _, p := range Presets() {
		r := must(fromPreset(p.Name))
		spelled := must(Parse("preset=plain&" + spelledOut[p.Name]))
		if spelled.Preset = p.Name; spelled != r {
			t.Errorf("%s is %v, but spelled out %v", p.Name, r, spelled)
		}
		data := Data{Train: bands(1500/r.Members, 1), Test: small.Test}
		r.Epochs, spelled.Epochs, spelled.Preset = 2, 2, "plain"
		r = r.For(data.Shape(), "epochs", "layers")
		spelled.Validation, spelled.Rate, spelled.Gamma = r.Validation, r.Rate, r.Gamma
		named := train(t, r.Short(), data)
		if again := train(t, spelled.Short(), data); named.Fingerprint != again.Fingerprint {
			t.Errorf("%s: fingerprint %s, but spelled out %s", p.Name, named.Fingerprint, again.Fingerprint)
		}
		if named.Test.Accuracy() < 0.5 {
			t.Errorf("%s learnt only %v", p.Name, named.Test.Accuracy())
		}
	}
}

func TestEveryNetworkKeyChangesTheWeights(t *testing.T) {
	const base = "preset=plain&layers=9,5&optimizer=adam&rate=0.01&augment=affine&epochs=2"
	seen := map[string]string{train(t, base, small).Fingerprint: "the base"}
	for setting := range strings.FieldsSeq("layers=8 activation=tanh loss=squared biases=false init=he optimizer=sgd " +
		"optimizer=momentum optimizer=nesterov rate=0.02 schedule=one-cycle batch=7 epochs=3 beta1=0.5 beta2=0.5 " +
		"rate-changes=300:0.1 error-rule=rashid target-off=0.1 target-on=0.9 augment=none augment=elastic members=2 augment-strength=2 dropout=0.1 " +
		"weight-decay=0.1 validation=10 samples=100 shuffle=false input-divisor=256 input-floor=0.1 seed=2") {
		key, value, _ := strings.Cut(setting, "=")
		fingerprint := train(t, must(must(Parse(base)).With(key, value)).String(), small).Fingerprint
		if other, ok := seen[fingerprint]; ok {
			t.Errorf("%s gives the same weights as %s", setting, other)
		}
		seen[fingerprint] = setting
	}
}

func TestARunInPiecesEqualsARunInOneGo(t *testing.T) {
	const fragment = "layers=conv3x8,pool,200&epochs=3&validation=100&augment=affine"
	run := must(Start(must(Parse(fragment)), small))
	var p Progress
	var points []Point
	var epochs []EpochResult
	for p.Result == nil {
		p = must(run.Advance(0))
		points, epochs = append(points, p.Points...), append(epochs, p.Ended...)
		run.Model().Predict(small.Test.Pixels[:256], make([]float32, 4))
	}
	want := train(t, fragment, small)
	if p.Result.Fingerprint != want.Fingerprint || *p.Result.Test != *want.Test {
		t.Errorf("in pieces %+v, in one go %+v", p.Result, want)
	}
	if len(epochs) != 3 || epochs[2].Epoch != 3 || epochs[2].Training.Samples != 500 || epochs[2].Validation.Samples != 100 {
		t.Errorf("epochs: %+v", epochs)
	}
	if last := points[len(points)-1]; last.Epoch != 3 || last.Loss >= points[0].Loss || p.Samples != 1500 || p.SecondsLeft != 0 {
		t.Errorf("first point %+v, last %+v, progress %+v", points[0], last, p)
	}
	restored := must(NewModel(run.Model().Description, run.Model().Tensors()))
	if got := restored.Evaluate(small.Test); got.Correct != want.Test.Correct || restored.Fingerprint() != want.Fingerprint {
		t.Errorf("restored, the model scores %+v", got)
	}
}

func TestTheTestSetChangesNothing(t *testing.T) {
	const fragment = "preset=plain&epochs=9&validation=50&patience=1"
	if with, without := train(t, fragment, small), train(t, fragment, Data{Train: small.Train}); with.Fingerprint != without.Fingerprint || without.Test != nil {
		t.Errorf("with %+v, without %+v", with, without)
	}
}

func TestAChangedRateIsRecordedAndRepeats(t *testing.T) {
	run := must(Start(must(Parse("preset=plain&layers=500&epochs=4&rate-changes=2000:0.2")), small))
	seen := must(run.Advance(0)).Samples
	if err := errors.Join(run.SetRate(0.5), run.SetRate(0.03)); err != nil || run.SetRate(-1) == nil {
		t.Fatal(err)
	}
	result := must(run.Advance(1 << 60)).Result
	recorded := run.Model().Recipe
	if want := []RateChange{{seen, 0.03}, {2000, 0.2}}; !slices.Equal(recorded.Changes(), want) {
		t.Errorf("recorded %v, want %v", recorded.Changes(), want)
	}
	if again := train(t, recorded.String(), small); again.Fingerprint != result.Fingerprint || run.SetRate(1) == nil {
		t.Errorf("the recorded recipe gives %s, the run gave %s", again.Fingerprint, result.Fingerprint)
	}
}

func TestEarlyStoppingKeepsTheBestEpoch(t *testing.T) {
	const fragment = "preset=plain&layers=50&rate=0.3&validation=300"
	run := must(Start(must(Parse(fragment+"&epochs=500&patience=4")), small))
	p := must(run.Advance(1 << 60))
	best := p.Ended[0]
	for _, e := range p.Ended {
		if e.Validation.Correct > best.Validation.Correct {
			best = e
		}
	}
	want := train(t, fmt.Sprint(fragment, "&epochs=", best.Epoch), small)
	if len(p.Ended) != best.Epoch+4 || p.Result.Fingerprint != want.Fingerprint || *p.Result.Validation != *best.Validation {
		t.Errorf("after %d epochs, with the best at %d: %+v", len(p.Ended), best.Epoch, p.Result)
	}
}

func TestRunsThatCannotWorkSayWhy(t *testing.T) {
	for fragment, want := range map[string]string{
		"layers=conv17x8":              "layers=conv17x8: layer 1 (conv17x8) has 17×17 filters",
		"validation=600":               "validation=600: that leaves nothing",
		"patience=2":                   "patience=2: stopping early needs",
		"target-off=0.5&target-on=0.4": "target-off=0.5",
		"layers=conv1x1024&batch=600":  "batch=600: training this network",
		"preset=plain&rate=1e6":        nn.ErrDiverged.Error(),
	} {
		if _, _, err := Train(must(Parse(fragment)), small); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fragment, err, want)
		}
	}
	if _, err := Start(Recipe{}, small); err == nil {
		t.Error("an empty recipe was accepted")
	}
	if note := train(t, "preset=nielsen&validation=0&epochs=3&rate=1000", small).Note; !strings.Contains(note, "lower rate") {
		t.Errorf("a saturated network got the note %q", note)
	}
}
