"""The systems: each is laid out on a lattice and equilibrated by tarn on the CPU. Both engines start from there."""

import shutil
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from runs import INPUT_FLAGS, write_input

HERE = Path(__file__).parent
ETHANOL = HERE.parent.parent / "inputs" / "ethanol"
WATER_MASSES = (15.9994, 1.008, 1.008)
LIPIDS_IN_A_ROW = 6


@dataclass(frozen=True)
class System:
    name: str
    topology: str
    lay_out: Callable  # () -> box lengths, [(molecule, {atom: position})]
    forces: dict  # the settings that belong to the model
    dt_ps: float
    kelvin: float
    bar: float
    compressibility: float  # 1/bar
    settling_steps: int
    n_atoms: int
    n_constraints: int = 0
    masses: tuple = ()  # of the atoms of a molecule, if there is one kind

    def dynamics(self, steps):
        return self.forces | {"dt": self.dt_ps, "nsteps": steps, "nstlog": 0}

    def bath(self, tau_ps, kelvin=None):
        kelvin = kelvin or self.kelvin
        return {"tcoupl": "v-rescale", "tc_grps": "System", "tau_t": tau_ps, "ref_t": kelvin, "gen_vel": "yes",
                "gen_temp": kelvin}  # fmt: skip

    def piston(self, tau_ps, interval, bar=None):
        return {"pcoupl": "C-rescale", "tau_p": tau_ps, "nstpcouple": interval, "ref_p": bar or self.bar,
                "compressibility": self.compressibility}  # fmt: skip


def sites(counts, spacing_nm):
    return (np.array(list(product(*map(range, counts)))) + 0.5) * spacing_nm


def argon_crystal():
    cell_nm = 0.583
    basis = np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]) * cell_nm / 2
    return [3 * cell_nm] * 3, [("AR", {"AR": site + x}) for site in sites([3] * 3, cell_nm) for x in basis]


def water_lattice(in_a_row, spacing_nm):
    shape = np.array([[0, 0, 0], [0.08165, 0.05773, 0], [-0.08165, 0.05773, 0]])
    random = np.random.default_rng(1)
    molecules = []
    for site in sites([in_a_row] * 3, spacing_nm):
        rotation, _ = np.linalg.qr(random.normal(size=(3, 3)))
        molecules.append(("SOL", dict(zip(["OW", "HW1", "HW2"], site + shape @ rotation, strict=True))))
    return [in_a_row * spacing_nm] * 3, molecules


def flat_bilayer():
    """Upright lipids with their tails on a chequerboard, about the middle of the box, and water above and below."""
    pitch_nm, rise_nm, half_nm, layer_nm = 0.8, 0.33, 2.3, 0.52
    width_nm = LIPIDS_IN_A_ROW * pitch_nm
    water = sites([10, 10, 9], np.array([width_nm / 10, width_nm / 10, layer_nm]))
    middle_nm = 4 * layer_nm + half_nm
    water[water[:, 2] > 4 * layer_nm, 2] += 2 * half_nm
    first = ["C4A", "C3A", "C2A", "C1A", "GL1", "PO4", "NC3"]
    second = ["C4B", "C3B", "C2B", "C1B", "GL2"]
    order = ["NC3", "PO4", "GL1", "GL2", *first[3::-1], *second[3::-1]]
    lipids = []
    for side, (x, y) in product((1, -1), sites([LIPIDS_IN_A_ROW] * 2, pitch_nm)):
        beads = {
            name: (x + shift, y + shift, middle_nm + side * (k + 0.6) * rise_nm)
            for column, shift in ((first, 0), (second, pitch_nm / 2))
            for k, name in enumerate(column)
        }
        lipids.append(("DPPC", {name: beads[name] for name in order}))
    return [width_nm, width_nm, 9 * layer_nm + 2 * half_nm], lipids + [("W", {"W": x}) for x in water]


def ewald(cutoff_nm):
    return {"coulombtype": "PME", "rcoulomb": cutoff_nm, "rvdw": cutoff_nm, "DispCorr": "EnerPres"}


ARGON = System(
    "argon", "argon.top", argon_crystal,
    {"vdw_modifier": "force-switch", "rvdw_switch": 0.55, "rvdw": 0.7, "rcoulomb": 0.7},
    dt_ps=0.01, kelvin=120, bar=1000, compressibility=1.3e-4, settling_steps=10_000, n_atoms=108,
    masses=(39.948,),
)  # fmt: skip
# Hot water forgets its state two or three times sooner, which sharpens the checks of the ensemble.
HOT_WATER = System(
    "hot-water", "water.top", lambda: water_lattice(6, 0.314), ewald(0.75),
    dt_ps=0.002, kelvin=350, bar=1, compressibility=5e-5, settling_steps=5_000, n_atoms=648, n_constraints=648,
    masses=WATER_MASSES,
)  # fmt: skip
WATER = System(
    "water", "water.top", lambda: water_lattice(8, 0.3106), ewald(0.9),
    dt_ps=0.002, kelvin=298.15, bar=1, compressibility=4.5e-5, settling_steps=15_000, n_atoms=1536, n_constraints=1536,
)  # fmt: skip
BILAYER = System(
    "bilayer", "bilayer.top", flat_bilayer,
    {"coulombtype": "reaction-field", "rcoulomb": 1.1, "rvdw": 1.1, "epsilon_r": 15, "epsilon_rf": 0, "nstlist": 20},
    dt_ps=0.03, kelvin=323, bar=1, compressibility=3e-4, settling_steps=5_000, n_atoms=1764,
)  # fmt: skip
SYSTEMS = {system.name: system for system in (ARGON, HOT_WATER, WATER, BILAYER)}


def write_lattice(system, folder):
    box, molecules = system.lay_out()
    atoms = [(k + 1, name, *atom) for k, (name, positions) in enumerate(molecules) for atom in positions.items()]
    assert len(atoms) == system.n_atoms
    lines = [system.name, str(len(atoms))]
    for k, (residue, name, atom, (x, y, z)) in enumerate(atoms, 1):
        lines.append(f"{residue:5}{name:5}{atom:>5}{k:5}{x:8.3f}{y:8.3f}{z:8.3f}")
    lines.append(" ".join(f"{length:.5f}" for length in box))
    (folder / "conf.gro").write_text("\n".join(lines) + "\n")
    counts = "".join(f"{name} {n}\n" for name, n in Counter(name for name, _ in molecules).items())
    (folder / "topol.top").write_text((HERE / "systems" / system.topology).read_text() + "\n[ molecules ]\n" + counts)


def build(name, tarn, folder):
    """Returns a folder with the system's conf.gro and topol.top."""
    if name == "ethanol":
        return ETHANOL
    system = SYSTEMS[name]
    folder.mkdir(parents=True)
    write_lattice(system, folder)
    stages = {
        "minimise": system.forces | {"integrator": "steep", "nsteps": 100},
        "settle": system.dynamics(system.settling_steps) | system.bath(50 * system.dt_ps),
    }
    for stage, settings in stages.items():
        write_input(folder / stage, settings, folder)
        command = [tarn, "mdrun", *INPUT_FLAGS, "-deffnm", "md", "-nb", "cpu", "-nt", "1", "-reprod"]
        with open(folder / stage / "said.txt", "w") as said:
            subprocess.run(command, cwd=folder / stage, stderr=said, check=True)
        shutil.copy(folder / stage / "md.gro", folder / "conf.gro")
    return folder
