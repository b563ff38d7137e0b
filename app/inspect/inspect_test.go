package inspect

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

func TestASurveyByHand(t *testing.T) {
	set := &dataset.Set{Height: 1, Width: 1, Pixels: []byte{10, 11, 12, 13, 14, 15}, Labels: []byte{0, 0, 0, 1, 1, 2}}
	var answers []Digit
	for i, p := range [][]float32{{0.9, 0.1, 0}, {0.6, 0.4, 0}, {0.3, 0.7, 0}, {0, 1, 0}, {0.55, 0.45, 0}, {0.2, 0.8, 0}} {
		answers = append(answers, Judge(i, int(set.Labels[i]), p))
	}
	s, pixels := NewSurvey("six", 3, answers, set)
	if s.Attach(pixels[1:], 1) == nil || s.Attach(pixels, 1) != nil {
		t.Fatal("only whole pixels should attach")
	}
	shown := func(cell *Cell) (pixels []byte) {
		for _, d := range s.Open(cell) {
			pixels = append(pixels, d.Pixels...)
		}
		return pixels
	}
	three := func(a, b, c int) [3]int { return [3]int{a, b, c} }
	for name, pair := range map[string][2]any{
		"counts":        {s.Counts, [][]int{{2, 1, 0}, {1, 1, 0}, {0, 1, 0}}},
		"class 1":       {three(s.Class(1)), three(1, 2, 3)},
		"never guessed": {three(s.Class(2)), three(0, 1, 0)},
		"totals":        {three(s.Totals()), three(3, 6, 1)},
		"hardest":       {s.Hardest(2), []int{0, 1}},
		"mistakes":      {shown(nil), []byte{15, 12, 14}},
		"right zeros":   {shown(&Cell{0, 0}), []byte{11, 10}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestWeightsAreDrawnByUnitAndSign(t *testing.T) {
	plan := must(nn.Config{Height: 1, Width: 2, Classes: 2}.Plan())
	second := FirstWeights(plan, []float32{9, -4, 9, 2}, []string{"a", "b"}).Pictures[1]
	if want := slices.Concat(cool[:], []byte{255}, warm[:], []byte{127}); second.Caption != "b" || !slices.Equal(second.RGBA, want) {
		t.Errorf("got %v, want %v", second, want)
	}
}

func TestLargeLayersAreCappedAndSaySo(t *testing.T) {
	model, pixels := trained("preset=plain&layers=conv9x50,2000")
	layers := Activations(model.Inspect().Forward(pixels), model.Classes)
	weights := FirstWeights(model.Network().Plan(), model.Tensors()[0].Values, model.Classes)
	for want, g := range map[string]Gallery{"32 of 50 maps": layers[0], "1024 of 2000 units": layers[1], "48 of 50 filters": weights} {
		if !strings.Contains(g.Note, want) {
			t.Errorf("%q lacks %q", g.Note, want)
		}
	}
	if maps := layers[0].Pictures; len(maps) != 32 || maps[0].Width != 3 || maps[0].Height != 4 {
		t.Errorf("%d maps of %d×%d", len(maps), maps[0].Height, maps[0].Width)
	}
}

func TestIdealsUseAscentWhereThereIsNoWayBack(t *testing.T) {
	for keys, want := range map[string]string{"preset=rashid": "Back-query", "preset=plain": "Gradient ascent"} {
		model, _ := trained(keys)
		ideals := NewIdeals(model.Inspect(), model.Classes, model.Height, model.Width)
		for ideals.Fraction() < 1 {
			ideals.Advance()
		}
		if g := ideals.Gallery(); g.Title != want || len(g.Pictures) != 3 || slices.Equal(g.Pictures[0].RGBA, g.Pictures[2].RGBA) {
			t.Errorf("%s: %q with %d pictures", keys, g.Title, len(g.Pictures))
		}
	}
}
