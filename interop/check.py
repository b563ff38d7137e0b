"""Has other tools repeat Inkling's predictions, from the files that main.go wrote into a folder."""

import base64
import json
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import onnx
import onnxruntime
from safetensors import safe_open

import run_npz

TOLERANCE = 1e-4


def by_onnx(path, pictures, classes):
    onnx.checker.check_model(str(path), full_check=True)
    session = onnxruntime.InferenceSession(str(path), providers=["CPUExecutionProvider"])
    metadata = session.get_modelmeta().custom_metadata_map
    assert json.loads(metadata["classes"]) == classes and "preset=" in metadata["recipe"], metadata
    batches = np.split(pictures[:, None].astype(np.float32), [1])  # of two sizes
    return np.concatenate([session.run(["probabilities"], {"pixels": batch})[0] for batch in batches])


def by_numpy(model, pictures, classes):
    assert list(model["classes"]) == classes and tuple(model["input_shape"]) == pictures.shape[1:]
    return run_npz.svm_guesses(model, pictures) if "gamma" in model else run_npz.probabilities(model, pictures)


def by_npz(path, pictures, classes):
    return by_numpy(dict(np.load(path)), pictures, classes)


def by_safetensors(path, pictures, classes):
    """Works out from the model file's recipe what the .npz spells out."""
    with safe_open(path, "np") as file:
        metadata, model = file.metadata(), {name: file.get_tensor(name) for name in file.keys()}
    recipe = dict(parse_qsl(metadata["recipe"]))
    floor = float(recipe["input-floor"])
    model.update(
        members={name[: name.index(".") + 1] for name in model if name.startswith("member")} or [""],
        classes=json.loads(metadata["classes"]),
        input_shape=[int(metadata["height"]), int(metadata["width"])],
        input_scale=(1 - floor) / float(recipe["input-divisor"]),
        input_offset=floor,
    )
    if recipe["method"] == "svm":
        model["gamma"] = float(recipe["gamma"])
    layers, learned = [], 0
    for word in [word for word in recipe["layers"].split(",") if word != "none"] + ["output"]:
        learned += word != "pool"
        layers.append("pool" if word == "pool" else f"{'conv' if word.startswith('conv') else 'dense'}{learned}")
    last = "sigmoid" if recipe["loss"] == "squared" else "softmax"
    model.update(layers=layers, activations=[recipe["activation"]] * (len(layers) - 1) + [last])
    return by_numpy(model, pictures, classes)


def by_nielsen(path, pictures, _classes):
    book = json.loads(path.read_text(encoding="utf-8"))
    a = pictures.reshape(len(pictures), -1).T / 256
    assert book["sizes"] == [len(a)] + [len(b) for b in book["biases"]]
    for w, b in zip(book["weights"], book["biases"]):
        a = 1 / (1 + np.exp(-(np.array(w) @ a + np.array(b))))
    if book["cost"] == "CrossEntropyCost":
        a = a / (1 - a)  # the odds of a sigmoid are the exponential that a softmax takes
    return (a / a.sum(axis=0)).T


TOOLS = {".onnx": by_onnx, ".npz": by_npz, ".safetensors": by_safetensors, ".json": by_nielsen}


def differences(path):
    """The largest by each format. Where a tool gives only guesses, the share of them that differ."""
    expected = json.loads(path.read_text(encoding="utf-8"))
    pictures = np.frombuffer(base64.b64decode(expected["pixels"]), np.uint8).reshape(expected["shape"])
    ours = np.array(expected["probabilities"])
    for suffix, tool in TOOLS.items():
        if path.with_suffix(suffix).exists():
            theirs = tool(path.with_suffix(suffix), pictures, expected["classes"])
            yield suffix, np.abs(theirs - ours).max() if theirs.ndim == 2 else np.mean(theirs != ours.argmax(axis=1))


def main(folder):
    print(f"{'largest difference':20}" + "".join(f"{suffix:>14}" for suffix in TOOLS))
    found = {path.stem: dict(differences(path)) for path in sorted(folder.glob("*.expected"))}
    for name, row in found.items():
        print(f"{name:20}" + "".join(f"{row[suffix]:14.1e}" if suffix in row else f"{'-':>14}" for suffix in TOOLS))
    for name, suffix in [("dense", ".onnx"), ("quick", ".onnx"), ("nielsen", ".json"), ("svm", ".npz"), ("svm", ".safetensors")]:
        assert suffix in found[name], f"{name}{suffix} was not written"
    if not all(difference <= TOLERANCE for row in found.values() for difference in row.values()):
        sys.exit(f"A difference is over {TOLERANCE}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
