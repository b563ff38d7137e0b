// Package reading reads what was written on the pad: it drops stray taps, splits
// the strokes into digits, and says how sure the model is of each.
//
// It may import nn, nn/ink and nn/recipe.
package reading
