package inspect

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// trained returns a model of three classes on 12×11 pictures, and a picture.
func trained(keys string) (*recipe.Model, []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	set := &dataset.Set{Name: "noise", Height: 12, Width: 11, Classes: []string{"a", "b", "c"}, Labels: []byte{0, 1, 2, 0, 1, 2}}
	for range 6 * 12 * 11 {
		set.Pixels = append(set.Pixels, byte(random.Uint32()))
	}
	run := must(recipe.Start(must(recipe.Parse(keys)), recipe.Data{Train: set}))
	for done := false; !done; {
		done = must(run.Advance(time.Second)).Result != nil
	}
	return run.Model(), set.Pixels[:12*11]
}

// calculate works out a line as a reader would. It also returns the sum of the magnitudes that were added up.
func calculate(text string) (value, size float64) {
	text = regexp.MustCompile(` \[\d+.more]`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`\(1 if (.*) > 0, else 0\)`).ReplaceAllString(text, "positive($1)")
	text = regexp.MustCompile(`\(1 − (.*)²\)`).ReplaceAllString(text, "(1 − $1 × $1)")
	var eval func(ast.Expr) float64
	eval = func(e ast.Expr) float64 {
		switch e := e.(type) {
		case *ast.ParenExpr:
			return eval(e.X)
		case *ast.UnaryExpr:
			return -eval(e.X)
		case *ast.BinaryExpr:
			x, y := eval(e.X), eval(e.Y)
			if e.Op == token.ADD || e.Op == token.SUB {
				size += math.Abs(x) + math.Abs(y)
			}
			return map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}[e.Op]
		case *ast.CallExpr:
			var args []float64
			for _, arg := range e.Args {
				args = append(args, eval(arg))
			}
			return map[string]float64{
				"exp": math.Exp(args[0]), "tanh": math.Tanh(args[0]), "max": slices.Max(args), "positive": min(1, max(0, math.Ceil(args[0]))),
			}[e.Fun.(*ast.Ident).Name]
		}
		return must(strconv.ParseFloat(e.(*ast.BasicLit).Value, 64))
	}
	value = eval(must(parser.ParseExpr(strings.NewReplacer("×", "*", "−", "-", "½", "0.5").Replace(text))))
	return value, size
}

func TestEveryWorkedLineComesToTheEnginesResult(t *testing.T) {
	for _, keys := range []string{
		"preset=rashid&layers=9,5",
		"preset=rashid&layers=conv3x2,conv2x3,pool,4",
		"preset=nielsen&epochs=1&validation=0&rate=0.5",
		"preset=plain&layers=none&target-off=0.1&target-on=0.7",
		"preset=plain&layers=conv3x4,conv2x3,pool,conv2x5,6",
		"preset=plain&layers=pool,conv2x3,pool&activation=tanh",
		"preset=plain&layers=7,1&activation=tanh&loss=squared",
	} {
		model, pixels := trained(keys)
		lesson, checked := NewLesson(model.Inspect(), model, pixels, 1), map[Phase]bool{}
		for _, stop := range lesson.Stops {
			stage := lesson.Stage(stop)
			if len(stage.Lines) == 0 || len(stage.Table) < 2 {
				t.Errorf("%s: %v shows nothing", keys, stop)
			}
			for _, line := range stage.Lines {
				if parts := strings.Split(line.Worked, " = "); len(parts) == 3 {
					got, size := calculate(parts[1])
					want, _ := calculate(parts[2])
					if checked[stop.Phase] = true; math.Abs(got-want) > 2e-3*math.Abs(want)+5e-4*size {
						t.Errorf("%s: %v: %q comes to %v", keys, stop, line.Worked, got)
					}
				}
			}
		}
		if !checked[Forward] || !checked[Loss] || !checked[Update] || !checked[Outcome] {
			t.Errorf("%s: only %v were worked", keys, checked)
		}
	}
}

func TestErrorsGoBackByTheRecipesRule(t *testing.T) {
	for rule, want := range map[string]string{"rashid": "e = Σ w × e′", "gradient": "e = Σ w × δ′"} {
		model, pixels := trained("preset=rashid&layers=5&error-rule=" + rule)
		if got := NewLesson(model.Inspect(), model, pixels, 0).Stage(Stop{Backward, 0}).Lines[0].Formula; got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

// novel stands for a kind of layer that this package has never heard of.
type novel struct{ nn.Layer }

func (novel) String() string { return "novel" }

func TestALayerOfANewKindIsShownButNotExplained(t *testing.T) {
	model, pixels := trained("preset=plain&layers=conv3x2,pool,4")
	hidden := []nn.Layer{novel{nn.Conv{Size: 3, Filters: 2}}, novel{nn.Pool{}}, nn.Dense{Units: 4}}
	network := must(nn.New(nn.Config{Height: model.Height, Width: model.Width, Classes: 3, Hidden: hidden}))
	lesson := NewLesson(network.Inspect(), model, pixels, 1)
	for _, stop := range lesson.Stops {
		stage := lesson.Stage(stop)
		if stop.Layer < 2 && (!strings.HasSuffix(stage.Title, "novel") || stop.Phase == Update || stop.Phase == Forward && stage.About != "") {
			t.Errorf("%v: %s: %s", stop, stage.Title, stage.About)
		}
	}
	if g := FirstWeights(network.Plan(), network.Tensors()[0].Values, model.Classes); len(g.Pictures) > 0 {
		t.Errorf("weights of an unknown layout were drawn: %s", g.Note)
	}
}
