"""Water's density, diffusion constant and radial distribution are those that GROMACS finds."""

import numpy as np
from estimates import mean_of
from formats import read_energies, read_frames
from runs import Run, settled
from systems import WATER

NAMES = [f"water-{k}" for k in range(8)]
FRAME_PS = 1
LAGS = (2, 6)  # in frames: the slope of the mean squared displacement is taken between them
BIN_NM, N_BINS = 0.005, 160
SHELLS_NM = {"foot": (0.25, 0.26), "first peak": (0.27, 0.28), "first minimum": (0.32, 0.345),
             "second peak": (0.43, 0.47), "second minimum": (0.54, 0.58), "third peak": (0.66, 0.71)}  # fmt: skip


def nearest_image(difference, length):
    return difference - length * np.rint(difference / length)


def diffusion(oxygens, lengths):
    """In 1e-5 cm²/s, from each time origin. Adding up nearest-image steps keeps the barostat out of the paths."""
    paths = np.cumsum(nearest_image(np.diff(oxygens, axis=0), lengths[1:, None, None]), axis=0)
    paths -= paths.mean(axis=1, keepdims=True)
    origins = np.arange(len(paths) - LAGS[1])
    early, late = (((paths[origins + lag] - paths[origins]) ** 2).sum(axis=2).mean(axis=1) for lag in LAGS)
    return 1000 * (late - early) / (6 * FRAME_PS * (LAGS[1] - LAGS[0]))


def radial_distribution(oxygens, length):
    x = oxygens.astype(np.float32)
    squares = sum(nearest_image(axis[:, None] - axis, np.float32(length)) ** 2 for axis in x.T)
    near = np.sqrt(squares[(squares > 0) & (squares < (BIN_NM * N_BINS) ** 2)])
    counts, edges = np.histogram(near, N_BINS, (0, BIN_NM * N_BINS))
    return counts * length**3 / (len(x) * (len(x) - 1) * 4 / 3 * np.pi * np.diff(edges.astype(float) ** 3))


def measure(folder, _):
    frames = read_frames(folder / "md.trr")
    oxygens, lengths = settled(frames["x"][:, ::3]), settled(frames["box"][:, 0, 0])
    return {
        "density": settled(read_energies(folder / "md.edr")["Density mean"]),
        "diffusion": diffusion(oxygens, lengths),
        "g": np.array([radial_distribution(*frame) for frame in zip(oxygens, lengths, strict=True)], np.float32),
    }


def runs(quick):
    interval = round(FRAME_PS / WATER.dt_ps)
    settings = WATER.dynamics(125_000) | WATER.bath(0.5) | WATER.piston(2, 10)
    settings |= {"nstenergy": interval, "nstxout": interval}
    return [] if quick else [Run(name, WATER.name, settings, measure) for name in NAMES]


def judge(report, quick):
    if quick:
        return

    def compare(label, series_of):
        report.compare(label, lambda results: mean_of(*(series_of(results[name]) for name in NAMES)))

    report.table("SPC/E water at 298.15 K and 1 bar")
    compare("Density, kg/m³", lambda run: run["density"])
    compare("Diffusion constant in this box, 10⁻⁵ cm²/s", lambda run: run["diffusion"])
    for name, (inner_nm, outer_nm) in SHELLS_NM.items():
        bins = slice(round(inner_nm / BIN_NM), round(outer_nm / BIN_NM))
        compare(f"g(r) of oxygen, {name}: {inner_nm} to {outer_nm} nm", lambda run: run["g"][:, bins].mean(axis=1))
