"""Writes pinned.json: a few steps of small networks, as PyTorch and scikit-learn take them.

Run it in this folder. Pictures and starting weights come from the formulas
below, which pinned_test.go repeats. Tensors are saved in package nn's layout.
"""

import json
import warnings

import numpy as np
import sklearn
import torch
import torch.nn.functional as F
from sklearn.neural_network import MLPClassifier

SIDE, CLASSES, BATCH, STEPS = 12, 3, 4, 5


def noise(count, salt):
    return np.array([(i * i * 31 + i * 7919 + salt * 104729) % 1009 for i in range(count)])


def weights(shapes):
    return [((noise(int(np.prod(s)), k + 1) - 504) / 2048).reshape(s) for k, s in enumerate(shapes)]


pixels = noise(BATCH * STEPS * SIDE * SIDE, 0)
pixels = np.where(pixels < 256, pixels, 0).reshape(STEPS, BATCH, SIDE, SIDE)
labels = (np.arange(BATCH * STEPS) % CLASSES).reshape(STEPS, BATCH)


def cnn(make_optimizer):
    shapes = [(3, 3, 1, 4), (4,), (2, 2, 4, 5), (5,), (20, 6), (6,), (6, CLASSES), (CLASSES,)]
    p = [torch.tensor(w, requires_grad=True) for w in weights(shapes)]
    optimizer, losses = make_optimizer(p), []
    for step in range(STEPS):
        x = torch.tensor(pixels[step] / 255).unsqueeze(1)
        for w, b in (p[0:2], p[2:4]):
            x = F.max_pool2d(F.relu(F.conv2d(x, w.permute(3, 2, 0, 1), b)), 2)
        x = F.relu(x.permute(0, 2, 3, 1).flatten(1) @ p[4] + p[5]) @ p[6] + p[7]
        loss = F.cross_entropy(x, torch.tensor(labels[step]))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses, [t.detach().numpy() for t in p]


def mlp():
    model = MLPClassifier((5,), activation="logistic", solver="sgd", learning_rate_init=3, alpha=0.01, shuffle=False)
    x = pixels.reshape(STEPS, BATCH, -1) / 256
    model.partial_fit(x[0], labels[0], classes=range(CLASSES))  # only to make it allocate
    start = weights([(SIDE * SIDE, 5), (5,), (5, CLASSES), (CLASSES,)])
    model.coefs_, model.intercepts_ = start[0::2], start[1::2]
    del model._optimizer
    for step in range(STEPS):
        model.partial_fit(x[step], labels[step])
    return [], [t for pair in zip(model.coefs_, model.intercepts_) for t in pair]


warnings.simplefilter("ignore")
runs = {
    "adam": cnn(lambda p: torch.optim.Adam(p, lr=0.01)),
    "momentum": cnn(lambda p: torch.optim.SGD(p, lr=0.2, momentum=0.9)),
    "sklearn": mlp(),
}
pinned = {
    name: {"losses": losses, "tensors": [t.ravel().round(7).tolist() for t in tensors]}
    for name, (losses, tensors) in runs.items()
}
with open("pinned.json", "w") as file:
    json.dump({"from": f"PyTorch {torch.__version__}, scikit-learn {sklearn.__version__}", "runs": pinned}, file)
