"""Reads the single-precision .edr and .trr files of either engine. A last frame that is cut short is left out."""

import struct

import numpy as np


def read_energies(path):
    """{term: its value in each frame}. "TERM mean" is its mean over the nstcalcenergy steps since the frame before."""
    data = path.read_bytes()
    (n_terms,) = struct.unpack_from(">i", data, 8)
    at, strings = 12, []
    for _ in range(2 * n_terms):
        (length,) = struct.unpack_from(">i", data, at)
        strings.append(data[at + 4 : at + 4 + length].decode())
        at += 4 + (length + 3) // 4 * 4

    header = struct.Struct(">12x d 8x i 16x i 20x")
    times, values, means = [], [], []
    while at + header.size <= len(data):
        time, n_summed, n = header.unpack_from(data, at)
        width = 3 if n_summed else 1
        at += header.size + 4 * width * n
        if at > len(data):
            break
        frame = np.frombuffer(data, ">f4", width * n, at - 4 * width * n)
        times.append(time)
        values.append(frame[::width])
        means.append(frame[2::3] / n_summed if n_summed else frame)

    names = strings[::2]
    terms = dict(zip(names, np.array(values, float).T, strict=True))
    terms |= zip([f"{name} mean" for name in names], np.array(means, float).T, strict=True)
    return terms | {"Time": np.array(times)}


def read_frames(path):
    """{"box", "x", "v", "f": an array with a row for each frame that has it}. A box is its three vectors."""
    data = path.read_bytes()
    header = struct.Struct(">32x i 16x 3i 20x")
    series = {"box": [], "x": [], "v": [], "f": []}
    at = 0
    while at + header.size <= len(data):
        sizes = header.unpack_from(data, at)
        at += header.size
        if at + sum(sizes) > len(data):
            break
        for frames, size in zip(series.values(), sizes, strict=True):
            if size:
                frames.append(np.frombuffer(data, ">f4", size // 4, at).reshape(-1, 3))
            at += size
    return {name: np.array(frames, float) for name, frames in series.items()}
