"""Runs the prepared folders with an engine, and boils each run's output down to a small file of results."""

import os
import shutil
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np
from formats import read_energies
from runs import INPUT_FLAGS

OUTPUT_FLAGS = ["-deffnm", "md", "-o", "md.trr"]
RERUN_FLAGS = ["-rerun", "md.trr", "-deffnm", "again", "-o", "again.trr"]
GRACE_S = 15  # for a run to stop after its time is up


def call(command, folder, seconds=None):
    """Whether the command succeeded. What it prints is added to said.txt."""
    with open(folder / "said.txt", "a") as said:
        try:
            return subprocess.run(command, cwd=folder, stdout=said, stderr=said, timeout=seconds).returncode == 0
        except subprocess.TimeoutExpired:
            return False


def call_until(deadline, command, folder):
    if deadline is None:
        return call(command, folder)
    seconds = max(deadline - time.time(), 1)
    return call([*command, "-maxh", f"{seconds / 3600:.6f}"], folder, seconds + GRACE_S)


class Tarn:
    """The runs of one system go side by side in one process."""

    def __init__(self, program, nb):
        self.mdrun = [program, "mdrun", *INPUT_FLAGS, "-ntomp", "1"]
        self.device = ["-nb", nb] + (["-reprod"] if nb == "cpu" else [])

    def rerun(self, folder):
        call([*self.mdrun, "-nb", "cpu", *RERUN_FLAGS], folder)

    def run_together(self, names, root, deadline):
        """One failure stops all, so the others are resumed. Returns the names of those that failed."""
        failed = set()
        while going := [name for name in names if name not in failed and not (root / name / "md.gro").exists()]:
            if call_until(deadline, [*self.mdrun, *self.device, *OUTPUT_FLAGS, "-cpi", "-multidir", *going], root):
                break
            errors = [line for line in (root / "said.txt").read_text().splitlines() if "error" in line]
            blamed = {name for name in going if any(line.startswith(f"[{name}]") for line in errors)}
            failed |= blamed or set(going)
        return failed

    def run(self, runs, root, deadline, collect):
        runs = sorted(runs, key=lambda run: run.system)
        steps_left = sum(run.settings["nsteps"] for run in runs)
        with ThreadPoolExecutor(1) as collector:
            for _, group in groupby(runs, lambda run: run.system):
                batch = list(group)
                steps = sum(run.settings["nsteps"] for run in batch)
                share = min(1, 1.3 * steps / steps_left)  # the steps of some systems cost more than others
                steps_left -= steps
                own_deadline = deadline and time.time() + share * (deadline - time.time())
                failed = self.run_together([run.name for run in batch], root, own_deadline)
                for run in batch:
                    collector.submit(collect, run, run.name not in failed)


class Gromacs:
    """Each run is a process with one thread. Several share a core, so that a deadline cuts only the longest."""

    def __init__(self, program):
        self.gmx = [program, "-quiet"]
        self.mdrun = [*self.gmx, "mdrun", "-s", "md.tpr", "-nt", "1", "-nb", "cpu", "-pin", "off"]

    def rerun(self, folder):
        call([*self.mdrun, *RERUN_FLAGS], folder)

    def run_alone(self, folder, deadline):
        return (folder / "md.gro").exists() or (
            call([*self.gmx, "grompp", *INPUT_FLAGS, "-o", "md.tpr"], folder)
            and call_until(deadline, [*self.mdrun, *OUTPUT_FLAGS, "-cpi"], folder)
        )

    def run(self, runs, root, deadline, collect):
        with ThreadPoolExecutor(5 * len(os.sched_getaffinity(0))) as pool:
            for run in runs:
                pool.submit(lambda run: collect(run, self.run_alone(root / run.name, deadline)), run)


def simulate(engine, runs, inputs, root, results, seconds):
    """Runs that have finished in root are not repeated, and those that were stopped go on."""
    start = time.time()
    results.mkdir(parents=True, exist_ok=True)
    for run in runs:
        if not (root / run.name).exists():
            shutil.copytree(inputs / run.name, root / run.name)

    def collect(run, succeeded):
        folder = root / run.name
        (results / f"{run.name}.npz").unlink(missing_ok=True)
        try:
            shutil.copy(folder / "md.log", results / f"{run.name}.log")
            done = read_energies(folder / "md.edr")["Time"][-1] / (run.settings["dt"] * run.settings["nsteps"])
            arrays = run.measure(folder, lambda: engine.rerun(folder))
            np.savez_compressed(results / f"{run.name}.npz", done=done, succeeded=succeeded, **arrays)
            outcome = f"{done:.0%}" + ("" if succeeded else ", then FAILED")
        except Exception:  # whatever one run leaves behind, the others' results are kept
            outcome = "FAILED, " + traceback.format_exc(limit=0).strip()
        sys.stderr.write(f"{root.name} {run.name}: {outcome} (at {time.time() - start:.0f} s)\n")

    engine.run(runs, root, seconds and start + seconds, collect)
    for said in root.glob("**/said.txt"):
        shutil.copy(said, results / f"{said.parent.name}.txt")
