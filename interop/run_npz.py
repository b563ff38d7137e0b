"""Runs a model from Inkling's .npz in NumPy. Pictures are count × height × width, 0 for paper and 255 for ink."""

import itertools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def softmax(z):
    return np.exp(z - z.max(axis=-1, keepdims=True))  # probabilities() divides by the sum


ACTIVATIONS = {
    "none": lambda z: z,
    "relu": lambda z: np.maximum(z, 0),
    "sigmoid": lambda z: np.exp(-np.logaddexp(0, -z)),
    "tanh": np.tanh,
    "softmax": softmax,
}


def inputs(model, pictures):
    return pictures.astype(float) * model["input_scale"] + model["input_offset"]


def outputs(model, member, x):
    for layer, activation in zip(model["layers"], model["activations"]):
        if layer == "pool":
            x = sliding_window_view(x, (2, 2), axis=(1, 2))[:, ::2, ::2].max(axis=(4, 5))
            continue
        weights = model[f"{member}{layer}.weights"]
        if layer.startswith("conv"):
            patches = sliding_window_view(x, weights.shape[:2], axis=(1, 2))
            z = np.einsum("nyxcij,ijcf->nyxf", patches, weights, optimize=True)
        else:
            z = x.reshape(len(x), 1, 1, -1) @ weights
        x = ACTIVATIONS[activation](z + model.get(f"{member}{layer}.biases", 0))
    return x[:, 0, 0]


def probabilities(model, pictures):
    """For a network or an ensemble: count × classes."""
    x = inputs(model, pictures)[..., None]  # count × height × width × channels
    answers = [np.maximum(outputs(model, member, x), 1e-30) for member in model["members"]]
    return np.mean([a / a.sum(axis=1, keepdims=True) for a in answers], axis=0)


def svm_guesses(model, pictures):
    """For a support vector classifier: the class that wins the vote, for each picture."""
    x, vectors = (inputs(model, p).reshape(len(p), -1) for p in (pictures, model["svm.vectors"]))
    likeness = np.exp(model["gamma"] * (2 * x @ vectors.T - (x**2).sum(1)[:, None] - (vectors**2).sum(1)))
    labels, weights, classes = model["svm.labels"], model["svm.weights"], len(model["classes"])
    votes = np.zeros((len(x), classes))
    for (a, b), bias in zip(itertools.combinations(range(classes), 2), model["svm.biases"]):
        margin = likeness @ ((labels == a) * weights[:, b - 1] + (labels == b) * weights[:, a]) + bias
        votes[:, a] += margin > 0
        votes[:, b] += margin <= 0
    return votes.argmax(axis=1)
