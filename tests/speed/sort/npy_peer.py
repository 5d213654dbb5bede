"""Times sort_npy on the host beside NumPy, from files to files, and compares their results.

usage: npy_peer.py SORT_NPY
"""

import filecmp
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

try:
    import numpy as np
except ImportError:
    print("skipped bench-sort-npy: it needs NumPy")
    sys.exit(0)

COUNT = 10_000_000
CASES = [
    ("float64", COUNT),
    ("float32", COUNT),
    ("int64", COUNT),
    ("int32", COUNT),
    ("int16", COUNT),
    ("float32", 1000),
    ("float32", 16),
]


def save_inputs(folder: Path, dtype: str, row_length: int) -> None:
    random = np.random.default_rng(1)
    if dtype.startswith("float"):
        keys = random.normal(size=COUNT).astype(dtype)
    else:
        keys = np.frombuffer(random.bytes(COUNT * np.dtype(dtype).itemsize), dtype)
    shape = (COUNT,) if row_length == COUNT else (COUNT // row_length, row_length)
    np.save(folder / "keys.npy", keys.reshape(shape))
    np.save(folder / "values.npy", np.arange(COUNT, dtype="int32").reshape(shape))


def with_numpy(folder: Path) -> None:
    keys = np.load(folder / "keys.npy")
    order = np.argsort(keys, kind="stable")
    for name, array in ("keys", keys), ("values", np.load(folder / "values.npy")):
        moved = array.take(order) if array.ndim == 1 else np.take_along_axis(array, order, -1)
        np.save(folder / f"numpy-{name}.npy", moved)


def with_sort_npy(folder: Path) -> None:
    command = [sys.argv[1]]
    for name in "keys", "values":
        command += [f"--{name}={folder}/{name}.npy", f"--out-{name}={folder}/ours-{name}.npy"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def seconds(sort: Callable[[], None], folder: Path, who: str) -> tuple[float, float]:
    """By the clock, and of CPU time over all threads and child processes."""
    for old in folder.glob(f"{who}-*"):
        old.unlink()
    start, cpu_start = time.perf_counter(), sum(os.times()[:4])
    sort()
    return time.perf_counter() - start, sum(os.times()[:4]) - cpu_start


def race(folder: Path, dtype: str, row_length: int) -> None:
    save_inputs(folder, dtype, row_length)
    theirs, ours = [], []
    for _ in range(3):
        theirs.append(seconds(partial(with_numpy, folder), folder, "numpy"))
        ours.append(seconds(partial(with_sort_npy, folder), folder, "ours"))
    for name in "keys.npy", "values.npy":
        if not filecmp.cmp(folder / f"numpy-{name}", folder / f"ours-{name}", shallow=False):
            sys.exit(f"error: {dtype}: sort_npy's {name} differs from NumPy's")
    line = f"| {dtype} | {row_length:,} |"
    for kind in range(2):
        peer, own = (statistics.median(times[kind] for times in side) for side in (theirs, ours))
        line += f" {peer:.2f} | {own:.2f} | {peer / own:.1f}x |"
    print(line, flush=True)


print(f"\n== sort_npy with no GPU: {COUNT:,} pairs beside NumPy {np.__version__}, in seconds")
print("| keys | row length | NumPy | sort_npy | ratio | NumPy, CPU | sort_npy, CPU | ratio |")
print("|---|--:|--:|--:|--:|--:|--:|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for case in CASES:
        race(Path(scratch), *case)
