"""The native peers. Arguments: a folder of raw MNIST bytes, a job, and the job's own. Prints one line of JSON."""

import json
import statistics
import sys
import time

import numpy as np


def load(split):
    pixels = np.fromfile(f"{sys.argv[1]}/{split}-pixels", np.uint8).reshape(-1, 784)
    return pixels, np.fromfile(f"{sys.argv[1]}/{split}-labels", np.uint8).astype(np.int64)


def repeat(action, seconds):
    calls, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        action()
        calls += 1
    return calls, elapsed


def time_torch(workload, threads, seconds):
    """The workloads of peers/page/workloads.js, on data that is already in float32 batches."""
    import torch
    from torch import nn

    torch.set_num_threads(int(threads))
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    sigmoid = workload in ("online", "minibatch")
    sizes, batch, rate = {
        "online": ([784, 100], 1, 0.1), "minibatch": ([784, 30], 10, 3), "mlp": ([784, 128], 64, 1e-3),
        "wide": ([784, 512, 256], 128, 1e-3), "cnn": ([256], 64, 1e-3), "predict": ([784, 128], 64, 1e-3),
    }[workload]
    layers = []
    if workload == "cnn":
        layers.append(nn.Unflatten(1, (1, 28, 28)))
        for inputs, filters in (1, 8), (8, 16):
            layers += [nn.Conv2d(inputs, filters, 5), nn.MaxPool2d(2), nn.ReLU()]
        layers.append(nn.Flatten())
    for inputs, units in zip(sizes, sizes[1:]):
        layers += [nn.Linear(inputs, units), nn.Sigmoid() if sigmoid else nn.ReLU()]
    model = nn.Sequential(*layers, nn.Linear(sizes[-1], 10)).to(memory_format=torch.channels_last)
    optimizer = (torch.optim.SGD if sigmoid else torch.optim.Adam)(model.parameters(), lr=rate, fused=True)

    (x, y), (test_x, test_y) = [(torch.tensor(p) / 255, torch.tensor(l)) for p, l in (load("train"), load("test"))]
    targets, steps = nn.functional.one_hot(y).float(), 0

    def step():
        nonlocal steps
        rows = slice(start := steps % (len(x) // batch) * batch, start + batch)
        out = model(x[rows])
        loss = (out.sigmoid() - targets[rows]).square().sum() / (2 * batch) if sigmoid else nn.functional.cross_entropy(out, y[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        steps += 1

    repeat(step, 1)
    calls, elapsed = repeat(step, float(seconds))
    result = {"peer": f"PyTorch {torch.__version__}, {threads} threads", "samplesPerSecond": calls * batch / elapsed, "samplesSeen": steps * batch}
    with torch.inference_mode():
        result["accuracy"] = (model(test_x[:1000]).argmax(1) == test_y[:1000]).float().mean().item()
        if workload == "predict":
            images = test_x[:1000].split(1)
            passes = [repeat(lambda: [model(image).softmax(1) for image in images], 1e-3) for _ in range(11)]
            result["medianMicros"] = statistics.median(1e3 * elapsed / calls for calls, elapsed in passes)
    return result


def time_svc(c, gamma, samples):
    from sklearn import __version__
    from sklearn.svm import SVC

    (x, y), (test_x, _) = load("train"), load("test")
    began = time.perf_counter()
    model = SVC(C=float(c), gamma=float(gamma)).fit(x[: int(samples)] / 256, y[: int(samples)])
    fitted = time.perf_counter()
    labels = model.predict(test_x / 256)
    return {"peer": f"scikit-learn {__version__}", "fit": fitted - began, "predict": time.perf_counter() - fitted, "labels": labels.tolist()}


print(json.dumps({"torch": time_torch, "svc": time_svc}[sys.argv[2]](*sys.argv[3:])))
