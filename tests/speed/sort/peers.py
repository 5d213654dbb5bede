"""Times PyTorch and CuPy on the benchmark's job: a stable sort of int32 pairs, host to host.

usage: peers.py SIZE...
Prints "PEER MEMORY SIZE MILLISECONDS" for each peer that is installed and sees a GPU. Both get
their best settings: outputs that already exist, warm memory pools, and copies that do not wait.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

Sort = Callable[[], None]
Arrays = list[Any]  # NumPy's: keys, values, sorted keys, sorted values


def torch_arrays(torch: Any, size: int, pinned: bool) -> Arrays:
    arrays = [torch.empty(size, dtype=torch.int32, pin_memory=pinned) for _ in range(4)]
    return [array.numpy() for array in arrays]


def torch_sort(torch: Any, arrays: Arrays) -> Sort:
    keys, values, sorted_keys, sorted_values = map(torch.from_numpy, arrays)

    def sort() -> None:
        device_keys = keys.to("cuda", non_blocking=True)
        device_values = values.to("cuda", non_blocking=True)
        device_keys, order = torch.sort(device_keys, stable=True)
        device_values = device_values[order]
        sorted_keys.copy_(device_keys, non_blocking=True)
        sorted_values.copy_(device_values, non_blocking=True)
        torch.cuda.synchronize()

    return sort


def cupy_arrays(_cupy: Any, size: int, pinned: bool) -> Arrays:
    numpy = importlib.import_module("numpy")
    empty = importlib.import_module("cupyx").empty_pinned if pinned else numpy.empty
    return [empty(size, "int32") for _ in range(4)]


def cupy_sort(cupy: Any, arrays: Arrays) -> Sort:
    keys, values, sorted_keys, sorted_values = arrays
    device_keys, device_values = cupy.empty_like(keys), cupy.empty_like(values)

    def sort() -> None:
        device_keys.set(keys)
        device_values.set(values)
        order = cupy.argsort(device_keys)  # always stable
        device_keys[order].get(out=sorted_keys, blocking=False)
        device_values[order].get(out=sorted_values, blocking=False)
        cupy.cuda.get_current_stream().synchronize()

    return sort


def fill(arrays: Arrays) -> None:
    """Each value is its pair's number, and each key is that number scrambled."""
    numpy = importlib.import_module("numpy")
    arrays[1][:] = numpy.arange(len(arrays[1]), dtype="int32")
    arrays[0][:] = scramble(arrays[1])


def scramble(numbers: Any) -> Any:
    """No two numbers give the same key: each step can be undone."""
    keys = numbers.view("uint32") * 0x2C1B3C6D
    keys ^= keys >> 15
    keys *= 0x297A2D39
    return keys.view("int32")


def is_sorted(arrays: Arrays) -> bool:
    keys, values = arrays[2:]
    if values.min() < 0 or values.max() >= len(values):
        return False
    return bool((keys[:-1] < keys[1:]).all() and (scramble(values) == keys).all())


def median_ms(sort: Sort, size: int) -> float:
    sort()
    times = []
    for _ in range(51 if size <= 2**19 else 11 if size <= 2**25 else 3):
        start = time.perf_counter()
        sort()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def load(name: str) -> Any:
    try:
        module = importlib.import_module(name)
    except ImportError:
        return None
    return module if module.cuda.is_available() else None


def main() -> None:
    sizes = [int(argument) for argument in sys.argv[1:]]
    peers = [("torch", torch_arrays, torch_sort), ("cupy", cupy_arrays, cupy_sort)]
    for name, make_arrays, make_sort in peers:
        module = load(name)
        if module is None:
            continue
        for memory in ("ordinary", "pinned"):
            largest = make_arrays(module, max(sizes), memory == "pinned")
            fill(largest)
            for size in sizes:
                arrays = [array[:size] for array in largest]
                arrays[3].fill(-1)
                ms = median_ms(make_sort(module, arrays), size)
                if not is_sorted(arrays):
                    sys.exit(f"{name} sorted {size} pairs wrongly")
                print(name, memory, size, f"{ms:.4f}")


if __name__ == "__main__":
    main()
