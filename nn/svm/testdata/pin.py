"""Writes pinned.json: what scikit-learn's SVC makes of the pictures that svm_test.go also builds. Run it in this folder."""

import json

import numpy as np
import sklearn
from sklearn.svm import SVC

PIXELS, CLASSES, TRAIN, TEST = 36, 3, 900, 40

state, pictures = 1, []
for sample in range(TRAIN + TEST):
    for pixel in range(PIXELS):
        state = state * 48271 % 2147483647
        inked = state % 100 < (45 if pixel * CLASSES // PIXELS == sample % CLASSES else 25)
        pictures.append(state // 100 % 256 * inked)
x, y = np.reshape(pictures, (-1, PIXELS)) / 256, np.arange(TRAIN + TEST) % CLASSES

runs = []
for c, gamma in (5, 0.2), (0.05, 0.01):
    model = SVC(C=c, gamma=gamma, decision_function_shape="ovo").fit(x[:TRAIN], y[:TRAIN])
    runs.append({
        "c": c, "gamma": gamma, "vectors": len(model.support_),
        "answers": model.decision_function(x[TRAIN:]).round(4).tolist(), "labels": model.predict(x[TRAIN:]).tolist(),
    })
with open("pinned.json", "w") as file:
    json.dump({"from": f"scikit-learn {sklearn.__version__}", "runs": runs}, file)
