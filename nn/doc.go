// Package nn builds and trains neural networks that classify small grey pictures.
//
// Describe a network with a [Config], make it with [New], teach it with
// [Network.Train], and ask it with [Network.Predict]. A [Trainer] does the same
// teaching a step at a time. An [Activation] or a [Loss] can be your own.
//
// Pictures come as [Samples]. Package nn/dataset reads them from files, and its Set is one.
//
// # Saving
//
// A model file holds a network together with its class names and its recipe. Give the
// network to recipe.ModelOf, and the result to modelfile.Write; the example of package
// nn/modelfile goes all the way from an activation of your own to a loaded file.
//
// # Reading the source
//
// Backpropagation is in backprop.go. Each layer has a file of its own, with
// its forward pass and then its backward pass. The training loop is in train.go.
//
// # Speed
//
// Build with Go 1.27 or later and GOEXPERIMENT=simd to get vector kernels on
// wasm, arm64, and amd64 with AVX2. Anything else runs the same code one number
// at a time, several times slower. [KernelPath] says which is in use.
//
// # Repeatability
//
// The same configuration, samples and seeds give the same weights, bit for
// bit, on the same kernel path and with any number of threads.
//
// The package imports only the standard library and its own kernels, and
// knows nothing of files or browsers.
package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// KernelPath names the arithmetic in use: "wasm-simd128", "avx2", "neon" or "scalar".
func KernelPath() string { return kernel.Path() }
