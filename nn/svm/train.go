package svm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inkling/inkling/nn"
)

// Config describes a classifier.
type Config struct {
	Height, Width, Classes int

	C          float64 // the cost of a training picture on the wrong side of the margin
	Gamma      float64 // how quickly likeness falls with distance
	InputScale float64 // what a pixel is multiplied by
}

func (c Config) check() error {
	if !(c.C > 0 && c.Gamma > 0 && c.InputScale > 0) {
		return errors.New("the cost C, gamma and the input scale must be positive")
	}
	_, err := nn.Config{Height: c.Height, Width: c.Width, Classes: c.Classes}.Plan()
	return err
}

func (c Config) rbf() rbf { return rbf(c.Gamma * c.InputScale * c.InputScale) }

// A pair is two classes, the lower first. Pairs are ordered (0,1), (0,2), ... (1,2), ...
type pair struct{ first, second int }

func pairsOf(classes int) (pairs []pair) {
	for first := range classes {
		for second := first + 1; second < classes; second++ {
			pairs = append(pairs, pair{first, second})
		}
	}
	return pairs
}

// Trainer fits a classifier a short step at a time.
type Trainer struct {
	config  Config
	byClass [][][]byte // class × sample × pixel
	pairs   []pair
	cache   *rowCache
	problem *problem // of the pair after those that are solved

	weights []map[int][]float32 // for each class, its support vectors' weights against the other classes
	biases  []float32           // for each pair that is solved
}

// NewTrainer checks the settings and the samples, and prepares to fit them.
func NewTrainer(c Config, samples nn.Samples) (*Trainer, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	if err := nn.CheckSamples(samples, c.Height, c.Width, c.Classes); err != nil {
		return nil, err
	}
	t := &Trainer{config: c, byClass: make([][][]byte, c.Classes), pairs: pairsOf(c.Classes), weights: make([]map[int][]float32, c.Classes)}
	for i := range samples.Len() {
		if pixels, label := samples.Sample(i); label != nn.NoClass {
			t.byClass[label] = append(t.byClass[label], pixels)
		}
	}
	for class := range t.weights {
		t.weights[class] = map[int][]float32{}
	}
	largest := 0
	for _, p := range t.pairs {
		largest = max(largest, len(t.byClass[p.first])+len(t.byClass[p.second]))
	}
	if need := cacheBytes(largest, c.Height*c.Width); need > nn.MaxWorkingMemory {
		return nil, fmt.Errorf("a support vector classifier on these samples would need %d MiB of memory, and the limit is 1 GiB", need>>20)
	}
	t.cache = newRowCache(c.rbf(), largest, c.Height*c.Width)
	return t, nil
}

// Progress returns how many pairs of classes are solved, and how many there are.
func (t *Trainer) Progress() (solved, pairs int) { return len(t.biases), len(t.pairs) }

// Done reports whether every pair is solved.
func (t *Trainer) Done() bool { return len(t.biases) == len(t.pairs) }

// Step does some tens of milliseconds of work.
func (t *Trainer) Step() error {
	if t.Done() {
		return nil
	}
	p := t.pairs[len(t.biases)]
	firsts, seconds := t.byClass[p.first], t.byClass[p.second]
	switch {
	case len(firsts) == 0 || len(seconds) == 0:
		t.biases = append(t.biases, float32(min(len(firsts), 1)-min(len(seconds), 1))) // a class with no samples loses
	case t.problem == nil:
		t.problem = newProblem(t.cache, slices.Concat(firsts, seconds), len(firsts), t.config.C)
	case t.problem.round():
		t.keepSolution(p)
	case t.problem.rounds > 1000+len(t.problem.all):
		return errors.New("the support vector classifier does not settle, so try a lower C or a higher gamma")
	}
	if t.Done() {
		t.cache = nil
	}
	return nil
}

func (t *Trainer) keepSolution(p pair) {
	firsts := len(t.byClass[p.first])
	for i, m := range t.problem.all {
		if m.weight == 0 {
			continue
		}
		class, other := p.first, p.second
		if i >= firsts {
			class, other, i = other, class, i-firsts
		}
		if t.weights[class][i] == nil {
			t.weights[class][i] = make([]float32, t.config.Classes-1)
		}
		t.weights[class][i][opponent(class, other)] = float32(m.weight)
	}
	t.biases, t.problem = append(t.biases, float32(t.problem.bias())), nil
}

// opponent is the place of another class among all but one's own.
func opponent(class, other int) int {
	if other > class {
		return other - 1
	}
	return other
}

// Model returns the classifier, once the trainer is done.
func (t *Trainer) Model() (*Model, error) {
	if !t.Done() {
		return nil, errors.New("the support vector classifier is not trained yet")
	}
	m := &Model{config: t.config, biases: t.biases}
	for class, pictures := range t.byClass {
		for i, pixels := range pictures {
			if weights := t.weights[class][i]; weights != nil {
				m.vectors, m.labels, m.weights = append(m.vectors, pixels...), append(m.labels, byte(class)), append(m.weights, weights...)
			}
		}
	}
	return Restore(t.config, m.Tensors())
}
