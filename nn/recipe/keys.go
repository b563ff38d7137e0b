package recipe

import (
	"slices"

	"github.com/inkling/inkling/nn"
)

const (
	presetKey        = "preset"
	minRate, maxRate = 1e-9, 1e9
	maxSamples       = 1_000_000
)

// keys drives links, flags, JSON, forms and help. A new key is a field of Recipe
// and a file like key_augment.go, which adds its row here and says what it does.
var keys = slices.Concat(
	group("Preset",
		choice(presetKey, presetNames, func(r *Recipe) *string { return &r.Preset },
			"The ready-made recipe that the other keys change."),
		choice("method", fixed(methodNetwork, methodSVM), func(r *Recipe) *string { return &r.Method },
			"Train a neural network, or a support vector classifier to compare it with.").neutral("network"),
	),
	when(func(r *Recipe) bool { return !isNetwork(r) }, group("Support vectors",
		number("c", 1e-6, 1e6, func(r *Recipe) *float64 { return &r.C },
			"The cost of a training sample on the wrong side of the margin: higher fits the samples more closely.").neutral("1"),
		number("gamma", 1e-9, 1e3, func(r *Recipe) *float64 { return &r.Gamma },
			"How quickly the likeness of two pictures falls with the distance between them.").neutral("0.02"),
	)...),
	when(isNetwork, group("Network",
		text("layers", "hidden layers such as 512,256 or conv5x8,pool,64, or none", tidyLayers, func(r *Recipe) *string { return &r.Layers },
			"The hidden layers, in order: a number of units, conv5x8 for eight 5×5 filters, or pool to halve the picture.").neutral("128"),
		choice("activation", nn.Activations.Names, func(r *Recipe) *string { return &r.Activation },
			"The bend that each hidden unit gives to its weighted sum.").neutral("relu"),
		choice("loss", nn.Losses.Names, func(r *Recipe) *string { return &r.Loss },
			"How a wrong answer is measured: squared error on sigmoid outputs, or cross-entropy on softmax outputs.").neutral("cross-entropy"),
		flag("biases", func(r *Recipe) *bool { return &r.Biases },
			"Whether each unit learns a constant to add to its sum.").neutral("true"),
		choice("init", nn.Inits.Names, func(r *Recipe) *string { return &r.Init },
			"How the random starting weights are drawn.").neutral("glorot"),
		number("members", 1, 32, func(r *Recipe) *int { return &r.Members },
			"How many networks to train, one after another, and let answer together.").neutral("1"),
	)...),
	when(isNetwork, group("Learning",
		choice("optimizer", fixed("sgd", "momentum", "nesterov", "adam"), func(r *Recipe) *string { return &r.Optimizer },
			"How a gradient becomes a change of weights.").neutral("sgd"),
		number("rate", minRate, maxRate, func(r *Recipe) *float64 { return &r.Rate },
			"The size of each step: too low learns slowly, too high overshoots.").neutral("0.1"),
		choice("schedule", nn.Schedules.Names, func(r *Recipe) *string { return &r.Schedule },
			"Keep the rate constant, or raise it and then let it fall to zero.").neutral("constant"),
		number("batch", 1, maxSamples, func(r *Recipe) *int { return &r.Batch },
			"How many samples go into each step; 1 is online learning.").neutral("64"),
		number("epochs", 1, 10_000, func(r *Recipe) *int { return &r.Epochs },
			"How many times to go through the training samples.").neutral("1"),
		number("beta1", 0, 0.9999, func(r *Recipe) *float64 { return &r.Beta1 },
			"How much of its last direction momentum, Nesterov or Adam keeps.").neutral("0.9").when(func(r *Recipe) bool { return r.Optimizer != "sgd" }),
		number("beta2", 0, 0.999999, func(r *Recipe) *float64 { return &r.Beta2 },
			"How long Adam remembers the size of each weight's gradients.").neutral("0.999").when(func(r *Recipe) bool { return r.Optimizer == "adam" }),
		text("rate-changes", "pairs of samples seen and new rate, such as 30000:0.05,90000:0.01, or none", tidyRateChanges,
			func(r *Recipe) *string { return &r.RateChanges },
			"Changes of rate during the run, each after so many samples.").neutral("none"),
		choice("error-rule", fixed("gradient", "rashid"), func(r *Recipe) *string { return &r.ErrorRule },
			"Send errors back by the chain rule, or through the weights alone as Rashid's book does.").neutral("gradient"),
		number("target-off", 0, 1, func(r *Recipe) *float64 { return &r.TargetOff },
			"The output that is asked for on the wrong classes.").neutral("0"),
		number("target-on", 0.01, 1, func(r *Recipe) *float64 { return &r.TargetOn },
			"The output that is asked for on the right class.").neutral("1"),
	)...),
	when(isNetwork, group("Against overfitting",
		number("dropout", 0, 0.95, func(r *Recipe) *float64 { return &r.Dropout },
			"The share of hidden values that are switched off at random, before each dense layer, while training.").neutral("0"),
		number("weight-decay", 0, 10, func(r *Recipe) *float64 { return &r.WeightDecay },
			"How hard weights are pulled towards zero.").neutral("0"),
		number("patience", 0, 10_000, func(r *Recipe) *int { return &r.Patience },
			"Stop early after this many epochs without a gain; 0 never does.").neutral("0"),
		choice("stop-on", fixed(stopOnValidation, stopOnLoss), func(r *Recipe) *string { return &r.StopOn },
			"What early stopping watches: validation accuracy, keeping the best epoch, or the training loss.").neutral("validation").when(func(r *Recipe) bool { return r.Patience > 0 }),
	)...),
	group("Data",
		number("validation", 0, maxSamples, func(r *Recipe) *int { return &r.Validation },
			"How many training samples are held out, and scored after each epoch.").neutral("0"),
		number("samples", 0, maxSamples, func(r *Recipe) *int { return &r.Samples },
			"Train on only this many samples, drawn at random; 0 uses them all.").neutral("0"),
		number("forms", 0, 100_000, func(r *Recipe) *int { return &r.Forms },
			"How many made-up digits to add to MNIST, in forms such as a crossed 7 or a 1 with an upstroke.").neutral("0").when(isNetwork),
		number("scribbles", 0, 100_000, func(r *Recipe) *int { return &r.Scribbles },
			"How many made-up scribbles to add to MNIST, on which the network learns not to be sure.").neutral("0").when(isNetwork),
		flag("shuffle", func(r *Recipe) *bool { return &r.Shuffle },
			"Whether each epoch takes the samples in a new order.").neutral("true").when(isNetwork),
		number("seed", 0, 1<<53-1, func(r *Recipe) *uint64 { return &r.Seed },
			"Fixes every random choice, so that a run can be repeated exactly.").neutral("1"),
	),
)

func tidyLayers(text string) (string, error) {
	layers, err := nn.ParseLayers(text)
	return nn.FormatLayers(layers), err
}

func isNetwork(r *Recipe) bool { return r.Method == methodNetwork }
