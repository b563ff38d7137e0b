// Package recipe makes a training run a value: a [Recipe] can be a link, a set
// of flags or JSON, and with the same data it always gives the same model.
//
// Get a recipe from [Parse] and data from [Prepare], and give both to [Train]. [Start] does
// the same as a [Run], which reports progress and can pause; the page, the command line and
// the benchmark all train through it. Either way the result is a [Model], which package
// nn/modelfile saves. [ModelOf] makes one from a network that you trained yourself.
//
// [Keys] is the one table of settings, and [Presets] the named starting points.
// The presets are made for MNIST, and [Recipe.For] suits them to other data.
//
// It may import nn, nn/dataset, nn/ink, nn/sketch and nn/svm, and knows nothing of files or browsers.
package recipe
