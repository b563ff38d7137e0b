"""Writes the .mat and .npz files of this folder, so that the readers are tested against SciPy and NumPy.

Each holds the same 12 pictures of 8×8 and the same labels as arraySamples in array_test.go.
"""
import io
import tarfile

import numpy as np
from scipy import sparse
from scipy.io import savemat

n, row, column = np.indices((12, 8, 8))
pictures = np.where((column == 2 + n % 3) & (row > 0), 255, (row == 1) * (column > 1) * (column < 7) * (20 * n + column)).astype(np.uint8)
labels = np.arange(12) * 7 % 3
rows = pictures.reshape(12, 64)

original = {"mldata_descr_ordering": np.array([["label", "data"]], dtype=object), "data": rows.T, "label": labels[None] * 1.0}
savemat("original.mat", original)
with tarfile.open("original.mat.tar.bz2", "w:bz2") as archive:
    content = open("original.mat", "rb").read()
    member = tarfile.TarInfo("original.mat")
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))

for name, variables in {
    "rows": {"fea": rows / 255, "gnd": labels[:, None].astype(np.int32), "about": "some text"},
    "label-first": {"digits": np.column_stack([labels, rows]).astype(np.int16)},
    "one-hot": {"inputs": (rows.T / 255).astype(np.float32), "targets": np.eye(3, dtype=bool)[labels].T},
    "stack": {"images": pictures.transpose(1, 2, 0)[:, :, None], "labels": labels},
    "colour": {"X": np.repeat(pictures.transpose(1, 2, 0)[:, :, None], 3, axis=2), "y": labels[:, None]},
    "struct": {"dataset": {part: {"images": rows, "labels": labels, "writers": np.arange(12)} for part in ("train", "test")}},
    "sparse": {"X": sparse.csc_matrix(rows * 1.0), "y": labels},
}.items():
    savemat(name + ".mat", variables, do_compression=True)
savemat("v4.mat", {"X": rows}, format="4")

for name, arrays in {
    "keras": {"x_test": pictures, "x_train": pictures, "y_train": labels.astype(np.uint8), "y_test": labels.astype(np.uint8)},
    "fortran": {"X": np.asfortranarray(pictures.astype(">u2")), "y": labels.astype(">i8")},
    "half": {"X": (rows / 255).astype(np.float16), "y": np.eye(3)[labels]},
    "channels": {"images": np.repeat(pictures[..., None], 3, axis=3), "labels": labels.astype("U")},
    "sklearn": {"data": rows * 1.0, "images": pictures * 1.0, "target": labels.astype("S"), "target_names": np.arange(3)},
    "pickled": {"X": rows, "y": labels.astype(object)},
}.items():
    np.savez_compressed(name + ".npz", **arrays)
