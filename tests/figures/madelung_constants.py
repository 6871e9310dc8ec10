"""The Coulomb energy of an ionic crystal is -M q^2 / (4 pi eps0 d) for each pair of ions, whose distance is d."""

from itertools import product

import numpy as np
from ewald import COULOMB_KJ_NM_MOL_E2
from input_files import write_input
from single_points import NO_TUNING, enter_scratch, run_gromacs, run_tarn
from table import Table

CUBE = np.eye(3)
FCC = np.array([[1, 0, 0], [1 / 2, 3**0.5 / 2, 0], [1 / 2, 3**0.5 / 6, (2 / 3) ** 0.5]])
FACES = np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]) / 2
ORIGIN = np.zeros((1, 3))

# The cell, its repeats along an edge, its cations, the way to their anions, and M.
CRYSTALS = {
    "Rock salt": (0.564 * CUBE, 5, FACES, 1 / 2, 1.7475645946),
    "Rock salt, triclinic cell": (0.399 * FCC, 8, ORIGIN, 1 / 2, 1.7475645946),
    "Caesium chloride": (0.412 * CUBE, 7, ORIGIN, 1 / 2, 1.7626747731),
    "Zinc blende": (0.541 * CUBE, 5, FACES, 1 / 4, 1.6380550534),
}

# With the limit on the relative error. The first is what GROMACS's manual states for the forces of a usual mesh. The
# second is ten times ewald-rtol, since a crystal's shells beyond the cut-off each hold some ten like charges.
ACCURACIES = {
    "default": ({}, 3e-4),
    "fine": ({"pme-order": 6, "fourierspacing": 0.06, "ewald-rtol": 1e-6}, 1e-5),
}

TOPOLOGY = """[ defaults ]
1 2
[ atomtypes ]
A 30 0 A 0 0
[ moleculetype ]
ions 0
[ atoms ]
1 A 1 MOL A 1 1
2 A 1 MOL A 2 -1
[ system ]
crystal
[ molecules ]
ions {}
"""


def write_crystal(folder, mdp, cell, n, cations, to_anion):
    """Also returns the energy that M = 1 would give."""
    corners = np.array(list(product(range(n), repeat=3)))
    cations = (corners[:, None] + cations).reshape(-1, 3)
    x = np.stack([cations, cations + to_anion], axis=1).reshape(-1, 3) @ cell
    distance_nm = np.linalg.norm(x[1::2] - x[len(x) // 4 * 2], axis=1).min()
    off_the_grid_nm = [0.013, 0.11, 0.07]
    folder = write_input(folder, mdp, TOPOLOGY.format(len(cations)), x + off_the_grid_nm, n * cell)
    return folder, -len(cations) * COULOMB_KJ_NM_MOL_E2 / distance_nm


enter_scratch()
rows = list(product(CRYSTALS, ACCURACIES))
folders, units = zip(
    *(
        write_crystal(f"{r}", {"coulombtype": "PME"} | ACCURACIES[accuracy][0], *CRYSTALS[name][:-1])
        for r, (name, accuracy) in enumerate(rows)
    )
)
as_given = run_tarn(folders, "given", NO_TUNING)
tuned = [run_tarn([folder], "tuned")[0] for folder in folders]
peers = run_gromacs(folders, "given")

table = Table("Crystal", "PME", "Madelung constant", "tarn")
for r, (name, accuracy) in enumerate(rows):
    constant = CRYSTALS[name][-1]
    for how, energies, peer in (("tuned", tuned[r], None), (f"`{NO_TUNING}`", as_given[r], peers[r])):
        found = energies["Potential"][0] / units[r]
        table.add(
            *(name, f"{accuracy}, {how}", f"{constant:.7f}", f"{found:.7f}"),
            tarn=found / constant - 1,
            gromacs=peer and peer["Potential"][0] / units[r] / constant - 1,
            limit=ACCURACIES[accuracy][1],
        )
table.end_test()
