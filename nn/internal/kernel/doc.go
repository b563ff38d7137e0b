// Package kernel is the arithmetic under package nn, and the only place for
// unsafe and for per-architecture files. It imports the standard library alone.
//
// Nearly all the time goes into one product, a [Sparse] matrix times a dense
// [Matrix]: most pixels are blank, ReLU zeroes most activations, and pooling
// zeroes most errors. Convolution is the same product over rows that overlap.
//
// # Layout
//
// Matrices are row-major. The columns of a matrix that is multiplied are a
// whole number of vectors ([Vectors]); a slice given to an element-wise kernel
// is a whole number of blocks of four vectors ([Blocks]). Functions check the
// shapes of their arguments, but trust the indexes in a sparse matrix.
//
// # One source, several lane types
//
// The lanes_*.go files hold each kernel once, written over the type vec. The
// vec_*.go files define it: four lanes on wasm and arm64, one lane elsewhere.
// An amd64 binary also needs eight lanes, and go generate makes that copy of
// the kernels. Every sum runs in a fixed order, so a path repeats bit for bit.
package kernel

//go:generate go run ./gen
