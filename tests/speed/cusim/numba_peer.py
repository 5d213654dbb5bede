"""The kernels of kernels.cu on Numba's CUDA simulator. usage: numba_peer.py NAME SIZE"""

import os
import sys
import time
from typing import Any

os.environ["NUMBA_ENABLE_CUDASIM"] = "1"

import numpy as np
from numba import cuda, int32

BLOCK = 256
TILE = 16


def add(a: Any, b: Any, sums: Any) -> None:
    i = cuda.grid(1)
    if i < a.size:
        sums[i] = a[i] + b[i]


def reduce(a: Any, sums: Any) -> None:
    part = cuda.shared.array(BLOCK, int32)
    t, i = cuda.threadIdx.x, cuda.grid(1)
    part[t] = a[i] if i < a.size else 0
    cuda.syncthreads()
    half = BLOCK // 2
    while half > 0:
        if t < half:
            part[t] += part[t + half]
        cuda.syncthreads()
        half //= 2
    if t == 0:
        sums[cuda.blockIdx.x] = part[0]


def multiply(a: Any, b: Any, product: Any) -> None:
    left = cuda.shared.array((TILE, TILE), int32)
    right = cuda.shared.array((TILE, TILE), int32)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    column, row = cuda.grid(2)
    total = 0
    for at in range(0, len(a), TILE):
        left[y, x] = a[row, at + x]
        right[y, x] = b[at + y, column]
        cuda.syncthreads()
        for k in range(TILE):
            total += left[y, k] * right[k, x]
        cuda.syncthreads()
    product[row, column] = total


def histogram(a: Any, bins: Any) -> None:
    i = cuda.grid(1)
    if i < a.size:
        cuda.atomic.add(bins, a[i], 1)


def expected(name: str, a: Any) -> Any:
    if name == "add":
        return a + a
    if name == "reduce":
        return a.reshape(-1, BLOCK).sum(axis=1)
    return a @ a if name == "multiply" else np.bincount(a, minlength=BLOCK)


def main(name: str, size: int) -> None:
    shape = (size, size) if name == "multiply" else (size,)
    a = np.random.default_rng(1).integers(0, BLOCK, shape, dtype=np.int32)
    kernel: Any = globals()[name]
    inputs = (a, a) if name in ("add", "multiply") else (a,)
    want = expected(name, a)
    block = (TILE, TILE) if name == "multiply" else (BLOCK,)
    grid = tuple(size // side for side in block)
    on_device = [cuda.to_device(array) for array in (*inputs, np.zeros_like(want))]

    start = time.perf_counter()
    cuda.jit(kernel)[grid, block](*on_device)
    seconds = time.perf_counter() - start
    if not np.array_equal(on_device[-1].copy_to_host(), want):
        sys.exit(f"{name} gives a wrong result")
    print(a.size, seconds)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
