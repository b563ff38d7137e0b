// Package svm is a support vector classifier for small grey pictures.
//
// It measures how alike two pictures are with the RBF kernel,
// e^(−γ·‖x − z‖²), trains one two-class machine for each pair of classes, and
// lets them vote. That is the same problem as scikit-learn's SVC solves, to the
// same tolerance. A [Trainer] works a short step at a time, and gives a [Model].
//
// It imports nn, for samples and tensors, and nn's kernels.
package svm
