"""Gives the same input files to tarn and, if $GMX names it, to GROMACS, and returns their energies.

It reads the environment that tests/support/script.sh describes.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "validation"))
from formats import read_energies  # noqa: E402

SKIPPED = 77
GMX = os.environ.get("GMX")
OPTIONAL_FILES = {"-n": "index.ndx", "-r": "places.gro", "-rb": "places.gro"}
NO_TUNING = "-notunepme"


def enter_scratch():
    """Leaves the test in an empty folder, or skips it if its back end is absent."""
    probe = os.environ.get("TARN_HAS_BACKEND")
    if probe and (status := subprocess.call([probe, "gpu"])):
        sys.exit(status)
    scratch = Path(os.environ["TARN_SCRATCH"])
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    os.chdir(scratch)


def call(*command, folder="."):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"failed in {folder}: {' '.join(map(str, command))}\n{done.stderr[-4000:]}")


def input_flags(folder):
    more = [word for flag, name in OPTIONAL_FILES.items() if (folder / name).exists() for word in (flag, name)]
    return ("-f", "md.mdp", "-c", "conf.gro", "-p", "topol.top", *more, "-maxwarn", "9")


def run_tarn(folders, name, *flags):
    """One process takes all folders, since a GPU is slow to start. They then share one choice of tuned PME."""
    command = (os.environ["TARN"], "mdrun", "-nb", os.environ["TARN_NB"], "-deffnm", name, *flags)
    call(*command, *input_flags(folders[0]), "-multidir", *folders)
    return [read_energies(folder / f"{name}.edr") for folder in folders]


def run_gromacs(folders, name, *flags):
    """Gives None for each folder if there is no GROMACS. It runs on the CPU, a folder to a core."""

    def run(folder):
        if not (folder / "topol.tpr").exists():
            call(GMX, "grompp", *input_flags(folder), folder=folder)
        mdrun = ("mdrun", "-s", "topol.tpr", "-deffnm", f"gromacs-{name}", "-nb", "cpu", "-nt", "1")
        call(GMX, *mdrun, *flags, folder=folder)
        return read_energies(folder / f"gromacs-{name}.edr")

    if not GMX:
        return [None] * len(folders)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(run, folders))
