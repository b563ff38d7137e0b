package recipe

import (
	"slices"
	"strings"
)

// Preset is a named recipe.
type Preset struct {
	Name string
	Help string // a plain sentence
	keys string // those that differ from plain
}

const deep = "layers=conv5x32,pool,conv3x64,conv3x64,pool,256 init=he optimizer=adam beta2=0.99 rate=0.003 schedule=one-cycle " +
	"weight-decay=0.05 target-off=0.005 target-on=0.955"

var presets = []Preset{
	{
		"quick", "A small convolutional network that reaches 99% in seconds.",
		"layers=conv5x8,pool,conv5x32,pool,128 optimizer=adam beta1=0.8 beta2=0.95 rate=0.01 schedule=one-cycle " +
			"target-off=0.005 target-on=0.955 augment=affine forms=3000",
	},
	{"best", "A deeper convolutional network that reaches about 99.6% in a couple of minutes.", deep + " epochs=10 augment=affine"},
	{
		"record", "Six of the deeper networks, trained longer and answering together. It is meant for the command line.",
		deep + " epochs=16 augment=elastic augment-strength=0.7 members=6",
	},
	{
		"rashid", "The network of Tariq Rashid's Make Your Own Neural Network: 100 sigmoid units, one sample a step.",
		"layers=100 activation=sigmoid loss=squared biases=false init=rashid batch=1 error-rule=rashid " +
			"target-off=0.01 target-on=0.99 shuffle=false input-floor=0.01",
	},
	{
		"nielsen", "The network of Michael Nielsen's Neural Networks and Deep Learning: 30 sigmoid units, 30 epochs.",
		"layers=30 activation=sigmoid loss=squared init=normal rate=3 batch=10 epochs=30 validation=10000 input-divisor=256",
	},
	{
		"sklearn", "scikit-learn's MLPClassifier at the size and rate of Nielsen's network; it stops when its loss does.",
		// Its L2 term is 1e-4 over the batch size, and it stops after more than 10 epochs without a gain.
		"layers=30 activation=sigmoid init=sklearn optimizer=nesterov rate=3 batch=200 epochs=200 input-divisor=256 " +
			"weight-decay=5e-7 patience=11 stop-on=training-loss",
	},
	{"svm", "Not a network: a support vector classifier, which compares a picture with the hardest training samples.", "method=svm c=5 input-divisor=256"},
	{"plain", "A neutral base to build on: one hidden layer, plain gradient descent, one epoch.", ""},
}

// Presets lists the named recipes, the default first.
func Presets() []Preset { return slices.Clone(presets) }

func presetNames() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.Name
	}
	return names
}

// fromPreset returns a preset's recipe; for an unknown name, the values of plain.
func fromPreset(name string) (Recipe, error) {
	r := Recipe{Preset: name}
	for _, k := range keys[1:] {
		if err := k.set(&r, k.plain); err != nil {
			return r, &KeyError{k.Name, k.plain, err.Error()}
		}
	}
	i := slices.Index(presetNames(), name)
	if i < 0 {
		return r, nil
	}
	for setting := range strings.FieldsSeq(presets[i].keys) {
		key, value, _ := strings.Cut(setting, "=")
		var err error
		if r, err = r.With(key, value); err != nil {
			return r, err
		}
	}
	return r, nil
}
