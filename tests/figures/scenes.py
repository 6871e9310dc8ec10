"""Small systems in which one term makes the whole virial: five like molecules, across the faces of a skewed box."""

import random
from dataclasses import dataclass, field

import numpy as np
from ewald import nearest_image
from input_files import write_gro, write_input

BOX = np.array([[4.0, 0, 0], [0.8, 3.8, 0], [-1.0, 1.1, 3.6]])
CENTRES = np.array([[0, 0.3, 0.3], [0.3, 0, 0.7], [0.7, 0.7, 0], [0, 0, 0], [0.5, 0.5, 0.5]]) @ BOX
CUTOFF_NM = 0.9
N_ATOMS = 6

TOPOLOGY = """[ defaults ]
1 2 no 1 0.8
[ atomtypes ]
N 12 0 A 0 0
V 0 0 V 0 0
L 12 0 A 0.33 1.0
M 12 0 A 0.29 1.7
{types}
[ moleculetype ]
molecule 0
[ atoms ]
{atoms}
[ bonds ] ; grompp wants it before any exclusions
{lines}
[ system ]
scene
[ molecules ]
molecule {n}
"""


@dataclass
class Scene:
    """In `lines`, a comma ends a line of the topology, and the word before a colon names a section."""

    name: str
    lines: str = ""
    mdp: dict = field(default_factory=dict)
    atoms: str = "N N N N N N"  # their types, or "N>L" for those of both states
    charges: tuple = (0,) * N_ATOMS  # each may be a pair
    types: str = ""
    bond_nm: float = 0.15
    shape: tuple = ()  # positions in place of a random chain
    bodies: tuple = ()  # for each atom, the rigid body that it belongs to
    strains: str = "all six"
    tuned: bool = True


def unit(v):
    return v / np.linalg.norm(v)


def random_axes(rng):
    return np.linalg.qr([[rng.gauss(0, 1) for _ in range(3)] for _ in range(3)])[0]


def random_chain(rng, bond_nm):
    """Its angles and dihedrals stay clear of 0 and 180 degrees, where some terms have no derivative."""
    x = [np.array([0, 1.0, 0]), np.zeros(3), np.array([bond_nm, 0, 0])]
    while len(x) <= N_ATOMS:
        angle, dihedral = np.radians([rng.uniform(105, 125), rng.uniform(60, 140)])
        axis = unit(x[-1] - x[-2])
        normal = unit(np.cross(x[-2] - x[-3], axis))
        across = np.cos(dihedral) * np.cross(normal, axis) + np.sin(dihedral) * normal
        x.append(x[-1] + bond_nm * rng.uniform(0.95, 1.05) * (np.sin(angle) * across - np.cos(angle) * axis))
    return np.array(x[1:])


def lay_out(scene):
    """No pair is near the cut-off, where a force may jump. A rigid shape keeps all of its digits."""
    rng, x = random.Random(1), np.empty((0, 3))
    for centre in CENTRES:
        for _ in range(1000):
            shape = np.array(scene.shape) if scene.shape else random_chain(rng, scene.bond_nm)
            grown = np.vstack([x, centre + (shape - shape[:3].mean(axis=0)) @ random_axes(rng)])
            if np.all(abs(np.linalg.norm(nearest_image(grown[:, None] - grown, BOX), axis=-1) - CUTOFF_NM) > 0.02):
                break
        else:
            raise ValueError(f"no room for {scene.name}")
        x = grown
    return x


def atom_line(number, kind, charge):
    charge_a, charge_b = np.broadcast_to(charge, 2)
    kind_a, *kind_b = kind.split(">")
    mass = 0 if kind == "V" else 12
    state_b = f"{kind_b[0]} {charge_b} {mass}" if kind_b else ""
    return f"{number} {kind_a} 1 MOL A {number} {charge_a} {mass} {state_b}"


def write_scene(folder, scene, x):
    """The index file has a group for each atom and each pair of neighbours in a molecule: 0a, 0b, ... 0ab, 0cd, ..."""
    parts = (part.strip().split(": ") for part in scene.lines.split(","))
    topology = TOPOLOGY.format(
        types=scene.types,
        atoms="\n".join(map(atom_line, range(1, N_ATOMS + 1), scene.atoms.split(), scene.charges)),
        lines="\n".join("".join(f"[ {section} ]\n" for section in part[:-1]) + part[-1] for part in parts),
        n=len(CENTRES),
    )
    mdp = {"rcoulomb": CUTOFF_NM, "rvdw": CUTOFF_NM, "rlist": 1.0, "verlet-buffer-tolerance": -1, "dt": 0.002}
    folder = write_input(folder, mdp | scene.mdp, topology, x, BOX)
    write_gro(folder / "places.gro", x + [0.05, -0.07, 0.09], BOX)
    groups = {"System": range(len(x))} | {
        f"{m}{group}": [m * N_ATOMS + "abcdef".index(atom) for atom in group]
        for m in range(len(CENTRES))
        for group in (*"abcdef", "ab", "cd", "ef", "abcdef")
    }
    text = "".join(f"[ {name} ]\n{' '.join(str(i + 1) for i in atoms)}\n" for name, atoms in groups.items())
    (folder / "index.ndx").write_text(text)
    return folder
