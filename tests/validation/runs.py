"""A run of the suite, and the folder that holds its input."""

import shutil
import zlib
from collections.abc import Callable
from dataclasses import dataclass

INPUT_FLAGS = ["-f", "md.mdp", "-c", "conf.gro", "-p", "topol.top", "-maxwarn", "3"]
WARM_UP = 0.1  # the share of each run that is left out


@dataclass(frozen=True)
class Run:
    name: str
    system: str
    settings: dict  # the .mdp file, with _ for -
    measure: Callable  # (folder, rerun) -> {name: array}; rerun() leaves again.trr, with the forces of md.trr's frames


def write_input(folder, settings, source):
    """The seeds follow from the folder's name, so nobody chooses them."""
    folder.mkdir(parents=True, exist_ok=True)
    seed = zlib.crc32(folder.name.encode()) >> 1
    settings = settings | {"gen_seed": seed, "ld_seed": seed}
    (folder / "md.mdp").write_text("".join(f"{key.replace('_', '-')} = {value}\n" for key, value in settings.items()))
    for name in "conf.gro", "topol.top":
        shutil.copy(source / name, folder)


def settled(series):
    return series[int(WARM_UP * len(series)) :]
