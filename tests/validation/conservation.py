"""Without a thermostat, the total energy does not drift, and its fluctuations scale as the square of the time step."""

from itertools import pairwise

import numpy as np
from estimates import Estimate, mean_of
from formats import read_energies
from runs import Run, settled
from systems import ARGON, BILAYER, HOT_WATER
from tables import agrees, is_within

DEFAULT_TOLERANCE = 5e-3  # verlet-buffer-tolerance, in kJ/mol/ps an atom
# System, tolerance, other settings. Martini conserves energy only with a shorter step than the usual one.
DRIFTS = [
    (ARGON, DEFAULT_TOLERANCE, {}),
    (HOT_WATER, DEFAULT_TOLERANCE, {}),
    (HOT_WATER, 2e-4, {}),
    (BILAYER, DEFAULT_TOLERANCE, {"dt": 0.02}),
]
# System, time steps in ps, ps between frames, settings that leave no jump in a force and miss no pair.
LADDERS = [
    (ARGON, (0.02, 0.01, 0.005), 0.2, {"verlet_buffer_tolerance": 1e-7}),
    (HOT_WATER, (0.002, 0.001, 0.0005), 0.02,
     {"verlet_buffer_tolerance": 1e-6, "ewald_rtol": 1e-6, "vdw_modifier": "force-switch", "rvdw_switch": 0.6}),
]  # fmt: skip


def measure(folder, _):
    energies = read_energies(folder / "md.edr")
    return {"time": energies["Time"], "energy": energies["Total Energy"]}


def drift_name(system, tolerance):
    return f"drift-{system.name}-{tolerance:g}"


def rung_name(system, dt_ps):
    return f"step-{system.name}-{dt_ps:g}"


def isolated(name, system, steps, interval, settings):
    output = {"nstcalcenergy": interval, "nstenergy": interval, "comm_mode": "None"}
    return Run(name, system.name, system.dynamics(steps) | output | settings, measure)


def drifts(quick):
    """A short run cannot resolve the drift that the small tolerance allows."""
    return [drift for drift in DRIFTS if not quick or drift[1] == DEFAULT_TOLERANCE]


def runs(quick):
    for system, tolerance, settings in drifts(quick):
        settings = settings | {"verlet_buffer_tolerance": tolerance}
        yield isolated(drift_name(system, tolerance), system, 10_000 if quick else 100_000, 100, settings)
    for system, steps_ps, spacing_ps, settings in LADDERS:
        for dt_ps in steps_ps:
            interval = round(spacing_ps / dt_ps)
            steps = interval * (250 if quick else 2_000)
            yield isolated(rung_name(system, dt_ps), system, steps, interval, settings | {"dt": dt_ps})


def drift(run, n_atoms):
    """The fitted slope, in 1e-6 kJ/mol/ps an atom. Its error is that of a random walk with the steps between blocks."""
    time, energy = settled(run["time"]), settled(run["energy"]) * 1e6 / n_atoms
    block_time, block_energy = ([block.mean() for block in np.array_split(x, 10)] for x in (time, energy))
    slopes = np.diff(block_energy) / np.diff(block_time)
    return Estimate(np.polyfit(time, energy, 1)[0], slopes.std(ddof=1) / np.sqrt(len(slopes)))


def fluctuation_ratio(coarse, fine):
    """Differences between frames measure the fluctuation and leave out the drift."""
    a, b = (mean_of(np.diff(settled(run["energy"])) ** 2) for run in (coarse, fine))
    ratio = np.sqrt(a.value / b.value)
    return Estimate(ratio, ratio / 2 * np.hypot(a.error / a.value, b.error / b.value))


def judge(report, quick):
    report.table("Drift without a thermostat, in 10⁻⁶ kJ/mol/ps an atom")
    for system, tolerance, _ in drifts(quick):
        limit = 1e6 * tolerance / 10
        report.check(
            f"{system.name}, `verlet-buffer-tolerance` {tolerance:g}",
            f"within ±{limit:.0f}",
            lambda results: is_within(drift(results[drift_name(system, tolerance)], system.n_atoms), limit),
        )
    report.table("Fluctuation of the total energy, over that with half the time step")
    for system, steps_ps, _, _ in LADDERS:
        for pair in pairwise(steps_ps):
            report.check(
                f"{system.name}, {1000 * pair[0]:g} fs",
                "4",
                lambda results: agrees(fluctuation_ratio(*(results[rung_name(system, dt)] for dt in pair)), 4),
            )
