"""For every term, the virial of a run is half the slope of the energies that -rerun gives in strained boxes."""

import numpy as np
from input_files import write_trr
from scenes import BOX, N_ATOMS, lay_out, write_scene
from single_points import NO_TUNING, enter_scratch, run_gromacs, run_tarn
from table import Table
from term_scenes import FAMILIES

# Energies are floats: 1e-7 of them, over the strain, is 3e-5. The limit leaves room for terms whose energy exceeds
# their virial tenfold. The stencil's own error is of fourth order, and below 1e-5 even for r^-12.
STRAIN = 4e-3
STENCIL = {-2: 1 / 12, -1: -8 / 12, 1: 8 / 12, 2: -1 / 12}
LIMIT = 5e-4


def component(j, i):
    """Coordinate i gains a share of coordinate j. With i <= j the box stays triangular."""
    return np.outer(np.eye(3)[j], np.eye(3)[i])


STRAINS = {
    "all six": [component(j, i) for j in range(3) for i in range(j + 1)],
    "diagonal": [component(i, i) for i in range(3)],
    "zz": [component(2, 2)],
    "volume": [np.eye(3)],
}


def centres_of_bodies(scene, x):
    """Where a scene has rigid bodies, all masses are equal."""
    same = np.equal.outer(scene.bodies, scene.bodies) if scene.bodies else np.eye(N_ATOMS)
    return (same / same.sum(axis=1, keepdims=True) @ x.reshape(-1, N_ATOMS, 3)).reshape(-1, 3)


def prepare(folder, scene):
    x = lay_out(scene)
    folder = write_scene(folder, scene, x)
    centres = centres_of_bodies(scene, x)
    strains = [np.zeros((3, 3))] + [k * STRAIN * strain for strain in STRAINS[scene.strains] for k in STENCIL]
    frames = [(x + centres @ strain, BOX + BOX @ strain) for strain in strains]
    write_trr(folder / "strained.trr", frames, scene.mdp.get("init-lambda", 0))
    return folder


def measure(run, folders, *flags):
    points = run(folders, "point", *flags)
    return list(zip(points, run(folders, "rerun", "-rerun", "strained.trr", "-rerunvsite", *flags)))


def compare(scene, point, strained):
    """Returns the norm of the finite differences, and the largest error of a component over that."""
    if not point:
        return None, None
    virial = np.array([[point[f"Vir-{j}{i}"][0] for i in "XYZ"] for j in "XYZ"])
    found = [np.sum(virial * strain) for strain in STRAINS[scene.strains]]
    wanted = 0.5 * strained["Potential"][1:].reshape(-1, len(STENCIL)) @ list(STENCIL.values()) / STRAIN
    norm = np.linalg.norm(wanted)
    assert norm > 0.01, f"{scene.name} has no virial to test"
    return norm, abs(found - wanted).max() / norm


enter_scratch()
rows = [(family, scene) for family, scenes in FAMILIES.items() for scene in scenes]
folders = [prepare(f"{r}", scene) for r, (_, scene) in enumerate(rows)]
ours = {}
for tuned in (True, False):
    chosen = [folder for folder, (_, scene) in zip(folders, rows) if scene.tuned == tuned]
    ours |= zip(chosen, measure(run_tarn, chosen, *(() if tuned else (NO_TUNING,))))
peers = measure(run_gromacs, folders)

table = Table("Family", "Term", "Components", "Virial, kJ/mol")
for (family, scene), folder, peer in zip(rows, folders, peers):
    norm, error = compare(scene, *ours[folder])
    table.add(
        family, scene.name, scene.strains, f"{norm:.3g}", tarn=error, gromacs=compare(scene, *peer)[1], limit=LIMIT
    )
table.end_test()
