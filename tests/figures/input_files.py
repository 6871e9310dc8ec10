"""Writes the inputs of a run. Lengths are in nm, and the rows of a box are its vectors."""

import struct
from pathlib import Path

import numpy as np

ONE_FRAME = {"nsteps": 0, "continuation": "yes", "nstcalcenergy": 1, "nstenergy": 1, "comm-mode": "None"}
GRO_DECIMALS = 10


def write_gro(path, x, box):
    number = f"{{:{GRO_DECIMALS + 5}.{GRO_DECIMALS}f}}"
    atoms = "".join(f"    1MOL      A{i + 1:5}" + (3 * number).format(*r) + "\n" for i, r in enumerate(x))
    edges = (9 * number).format(*box.diagonal(), *box[~np.eye(3, dtype=bool)])
    path.write_text(f"{path.name}\n{len(x)}\n{atoms}{edges}\n")


def write_input(folder, mdp, topology, x, box):
    folder = Path(folder)
    folder.mkdir()
    (folder / "md.mdp").write_text("".join(f"{key} = {value}\n" for key, value in (ONE_FRAME | mdp).items()))
    (folder / "topol.top").write_text(topology)
    write_gro(folder / "conf.gro", x, box)
    return folder


def write_trr(path, frames, coupling):
    """frames: (x, box) each, stored in double precision. A rerun of GROMACS takes `coupling` as its lambda."""
    with open(path, "wb") as file:
        for step, (x, box) in enumerate(frames):
            sizes = (0, 0, box.nbytes, 0, 0, 0, 0, x.nbytes, 0, 0)
            file.write(
                struct.pack(">3i12s13i2d", 1993, 13, 12, b"GMX_trn_file", *sizes, len(x), step, 0, step, coupling)
            )
            file.write(box.astype(">f8").tobytes() + x.astype(">f8").tobytes())
