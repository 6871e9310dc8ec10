"""The pairs that a list misses do not bias a Martini bilayer's pressure tensor or its area."""

import numpy as np
from estimates import mean_of
from formats import read_energies, read_frames
from runs import Run, settled
from systems import BILAYER, LIPIDS_IN_A_ROW
from tables import Finding, agrees

N_REPLICAS = 4
LISTS = {
    "default": {},
    "complete": {"verlet_buffer_tolerance": -1, "rlist": 1.35, "nstlist": 10},
    "thin": {"verlet_buffer_tolerance": -1, "rlist": 1.1, "nstlist": 10},  # the planted fault
}
MISSED_LIMIT_BAR = {"default": 0.1, "complete": 0.01, "thin": 0.1}
LONG = ["default", "complete"]
SAMPLING_INTERVAL = 11  # a prime, so that lists of every age are sampled
ROUNDING_KJ_MOL_NM = 0.05  # the weakest Lennard-Jones force at the cut-off is 0.26
BAR_PER_KJ_MOL_NM3 = 16.6054


def measure_means(folder, _):
    energies = read_energies(folder / "md.edr")
    series = {
        "area": energies["Box-X"] * energies["Box-Y"] / LIPIDS_IN_A_ROW**2,
        "lateral": (energies["Pres-XX mean"] + energies["Pres-YY mean"]) / 2,
        "normal": energies["Pres-ZZ mean"],
    }
    return {name: settled(values) for name, values in series.items()}


def measure_missed(folder, rerun):
    """The force that a fresh list adds to an atom points at a missed partner, which is at most a cut-off away. That
    gives the pair's virial, and so by how much each diagonal pressure was too high."""
    rerun()
    aged = read_frames(folder / "md.trr")
    missed = read_frames(folder / "again.trr")["f"] - aged["f"]
    size = np.linalg.norm(missed, axis=2, keepdims=True)
    virial = np.divide(missed**2, size, out=np.zeros_like(missed), where=size > ROUNDING_KJ_MOL_NM).sum(axis=1)
    bar = BAR_PER_KJ_MOL_NM3 * BILAYER.forces["rvdw"] / 2 * virial / np.linalg.det(aged["box"])[:, None]
    return {"lateral": bar[:, :2].mean(axis=1), "normal": bar[:, 2]}


def runs(quick):
    coupling = BILAYER.bath(1) | BILAYER.piston(4, 5)
    coupling |= {"pcoupltype": "semiisotropic", "ref_p": "1 1", "compressibility": "3e-4 3e-4"}
    frames = {"nstxout": SAMPLING_INTERVAL, "nstfout": SAMPLING_INTERVAL}
    for kind, settings in LISTS.items():
        settings = BILAYER.dynamics(SAMPLING_INTERVAL * 200) | coupling | frames | settings
        yield Run(f"missed-{kind}", BILAYER.name, settings, measure_missed)
    means = {"nstcalcenergy": SAMPLING_INTERVAL, "nstenergy": 100 * SAMPLING_INTERVAL}
    for kind in [] if quick else LONG:
        for k in range(N_REPLICAS):
            settings = BILAYER.dynamics(220_000) | coupling | means | LISTS[kind]
            yield Run(f"bilayer-{kind}-{k}", BILAYER.name, settings, measure_means)


def missed_pressure(run, limit_bar):
    lateral, normal = run["lateral"].mean(), run["normal"].mean()
    return Finding(f"{lateral:.3f}; {normal:.3f}", max(lateral, normal) <= limit_bar)


def mean(results, kind, quantity):
    return mean_of(*(results[f"bilayer-{kind}-{k}"][quantity] for k in range(N_REPLICAS)))


def judge(report, quick):
    report.table("Bilayer: the pressure of the missed pairs, in its plane and along its normal, in bar")
    for kind, limit_bar in MISSED_LIMIT_BAR.items():
        report.check(
            f"{kind} list",
            f"below {limit_bar}",
            lambda results: missed_pressure(results[f"missed-{kind}"], limit_bar),
            planted=kind == "thin",
        )
    if quick:
        return
    report.table("Bilayer: area and pressure tensor")
    for kind in LONG:
        report.compare(f"Area per lipid, {kind} list, nm²", lambda results: mean(results, kind, "area"))
    report.check(
        "Area per lipid, default less complete, nm²",
        "0",
        lambda results: agrees(mean(results, "default", "area") - mean(results, "complete", "area"), 0),
    )
    for kind in LONG:
        for part in "lateral", "normal":
            label = f"{part.capitalize()} pressure, {kind} list, bar"
            report.check(label, "1", lambda results: agrees(mean(results, kind, part), BILAYER.bar))
