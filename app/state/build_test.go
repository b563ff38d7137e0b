package state

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/internal/seeded"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// idleTrainer takes a run and a rate, and does nothing with them.
type idleTrainer struct {
	Trainer
	rate float64
}

func (*idleTrainer) Start(*Run)             {}
func (t *idleTrainer) SetRate(rate float64) { t.rate = rate }

func building(fragment string) *Page {
	starter := &recipe.Model{Description: recipe.Description{Height: 28, Width: 28, Classes: strings.Split("0123456789", "")}}
	p := New(starter, &idleTrainer{}, 0)
	p.Data.Phase = DataReady
	p.Open(fragment)
	return p
}

func fieldOf(p *Page, key string) (field Field) {
	for _, group := range p.Form().Groups {
		if i := slices.IndexFunc(group.Fields, func(f Field) bool { return f.Name == key }); i >= 0 {
			return group.Fields[i]
		}
	}
	return field
}

func TestEveryKeyHasAFieldWhereItHasAnEffect(t *testing.T) {
	network, svm := building("preset=plain"), building("preset=svm")
	for _, key := range recipe.Keys()[1:] {
		for _, p := range []*Page{network, svm} {
			field := fieldOf(p, key.Name)
			if shown := field.Name != "" && !field.Unused; shown != p.Recipe.Uses(key.Name) {
				t.Errorf("%s under %s: %+v", key.Name, p.Recipe.Preset, field)
			}
		}
	}
	if fieldOf(svm, "rate").Name != "" || svm.Form().Diagram.Input.Size() != 0 {
		t.Error("a support vector classifier shows a network's parts")
	}
}

func TestTheDiagramCountsParameters(t *testing.T) {
	p := building("preset=plain&layers=30")
	p.AddLayer(ConvLayer)
	p.AddLayer(PoolLayer)
	p.TypeLayerSize(0, "5")
	d := p.Form().Diagram
	conv, dense, output := (5*5+1)*16, (12*12*16+1)*30, (30+1)*10
	if p.Recipe.Layers != "conv5x16,pool,30" || d.Parameters != conv+dense+output || d.Hidden[1].Out != (nn.Shape{Height: 12, Width: 12, Channels: 16}) {
		t.Errorf("%s: %+v", p.Recipe.Layers, d)
	}
	for range 4 { // once too often
		p.RemoveLayer(0)
	}
	if got := p.Form().Diagram.Parameters; p.Recipe.Layers != "none" || got != 785*10 {
		t.Errorf("%s has %d parameters", p.Recipe.Layers, got)
	}
}

func TestABadValueIsKeptAndExplainedAndNotTrained(t *testing.T) {
	for _, c := range []struct{ key, text, field, says string }{
		{"rate", "fast", "rate", "a number"},
		{"epochs", "", "epochs", "a whole number"},
		{"layers", "64,pool", "layers", "Layer 2"},
		{"layers", "9000,9000", "layers", "20 million"},
		{"validation", "60000", "validation", "nothing to train on"},
		{"patience", "2", "patience", "validation"},
		{"target-off", "1", "target-off", "target-on"},
		{"batch", "60000", "batch", "1 GiB"},
	} {
		p := building("preset=quick")
		p.Type(c.key, c.text)
		p.TrainForm()
		if f := fieldOf(p, c.field); f.Text != c.text || !f.Changed || !strings.Contains(f.Problem, c.says) {
			t.Errorf("%s=%s: %+v", c.key, c.text, f)
		}
		if p.Run != nil || p.Recipe != recipe.Default() {
			t.Errorf("%s=%s reached the recipe or a run", c.key, c.text)
		}
		if p.ResetKey(c.key); p.Form().Problem != "" || p.Form().Changed != 0 {
			t.Errorf("after a reset of %s: %+v", c.key, p.Form().Problem)
		}
	}
}

func TestEditsWaitBehindAnImpossibleLayer(t *testing.T) {
	p := building("preset=plain&layers=conv5x8,pool,64")
	p.MoveLayer(1, 2)
	p.Type("rate", "0.50")
	hidden := p.Form().Diagram.Hidden
	if hidden[1].Out.Size() != 64 || !strings.Contains(hidden[2].Problem, "2×2") || p.Recipe.Layers != "conv5x8,pool,64" {
		t.Fatalf("%s: %+v", p.Recipe.Layers, hidden)
	}
	p.RemoveLayer(2)
	p.TypeLayerCount(1, "1,024")
	if hidden = p.Form().Diagram.Hidden; len(hidden) != 2 || hidden[1].Count != "1,024" || p.Form().Problem == "" {
		t.Fatalf("%+v", hidden)
	}
	p.TypeLayerCount(1, "32")
	p.TrainForm()
	if got := p.Run.Recipe.Short(); got != "preset=plain&layers=conv5x8,32&rate=0.5" || fieldOf(p, "rate").Text != "0.50" {
		t.Errorf("trained %s", got)
	}
}

func TestAPresetOrALinkReplacesWhatWasTyped(t *testing.T) {
	p := building("preset=quick")
	p.Type("seed", "x")
	if p.PickPreset("quick"); p.Form().Problem != "" {
		t.Error("the bad seed outlived the preset")
	}
	p.Type("seed", "5")
	if p.Open("preset=rashid"); fieldOf(p, "seed").Text != "1" {
		t.Error("the seed outlived the link")
	}
}

func TestTheRecipeCanAlwaysBeTrainedAndMatchesAFormWithoutProblems(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		p := building("preset=quick")
		index, text := rapid.IntRange(0, 6), rapid.SampledFrom([]string{"", "0", "1", "3", "30", "0.5", "x", "pool", "svm", "network", "99999999"})
		for range 12 {
			switch rapid.IntRange(0, 5).Draw(t, "edit") {
			case 0:
				p.AddLayer(rapid.SampledFrom([]LayerKind{DenseLayer, ConvLayer, PoolLayer}).Draw(t, "kind"))
			case 1:
				p.RemoveLayer(index.Draw(t, "layer"))
			case 2:
				p.MoveLayer(index.Draw(t, "from"), index.Draw(t, "to"))
			case 3:
				p.TypeLayerCount(index.Draw(t, "layer"), text.Draw(t, "count"))
			case 4:
				p.TypeLayerSize(index.Draw(t, "layer"), text.Draw(t, "size"))
			default:
				p.Type(rapid.SampledFrom(recipe.Keys()[1:]).Draw(t, "key").Name, text.Draw(t, "text"))
			}
			plan, err := p.Recipe.Plan(28, 28, 10)
			if form := p.Form(); err != nil || form.Problem == "" && form.Diagram.Parameters != plan.Parameters() {
				t.Fatalf("%s: %v, %+v", p.Recipe.Short(), err, form.Diagram)
			}
		}
	})
}

func TestAChangeOfRateIsMarkedAndLinked(t *testing.T) {
	p := building("preset=plain&epochs=4")
	p.Train()
	if problem := p.TypeRate("-1"); !strings.Contains(problem, "a number from") {
		t.Errorf("a negative rate: %q", problem)
	}
	if problem := p.TypeRate(" 0.05"); problem != "" || p.trainer.(*idleTrainer).rate != 0.05 {
		t.Errorf("a good rate: %q", problem)
	}
	recorded, _ := p.Recipe.With("rate-changes", "90000:0.05,200000:0.01")
	p.Apply(func() {
		p.Receive(Report{Run: p.Run.ID, Phase: Training, Recipe: &recorded, Progress: &recipe.Progress{Samples: 90_000, TotalSamples: 240_000}})
	})
	if marks := p.Run.RateMarks(); !slices.Equal(marks, []chart.Mark{{X: 1.5, Label: "rate 0.05"}}) || p.Run.Rate() != 0.05 {
		t.Errorf("rate %v, marks %v", p.Run.Rate(), marks)
	}
	if link := p.Share("x", Extras{}).Link; !strings.Contains(link, "rate-changes=90000:0.05") {
		t.Errorf("the link is %s", link)
	}
}

func TestTheStatusOfASupportVectorRunSpeaksOfPairs(t *testing.T) {
	p := building("preset=svm")
	p.Train()
	p.Show(BuildView)
	p.Receive(Report{Run: p.Run.ID, Phase: Training, Progress: &recipe.Progress{Samples: 9, TotalSamples: 45, Stage: "pair 10 of 45", SecondsLeft: 20}})
	work, _ := p.WorkElsewhere()
	if got := fmt.Sprint(work); got != fmt.Sprint(Work{TrainView, "Training, pair 10 of 45", "About 20 s left", 0.2}) {
		t.Errorf("the work is %s", got)
	}
}

func TestALayerOfANewKindSurvivesTheDiagram(t *testing.T) {
	type novel struct{ nn.Pool }
	if layers := readLayers([]LayerDraft{draftOf(novel{}), draftOf(nn.Pool{})}); !slices.Equal(layers, []nn.Layer{novel{}, nn.Pool{}}) {
		t.Errorf("got %#v", layers)
	}
}
