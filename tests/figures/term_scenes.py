"""A scene for every term that tarn has, by family."""

import math

from scenes import CENTRES, Scene

# Name, section, atoms, function, and the parameters of state A and, if it can have one, state B.
BONDED = [
    ("Bond", "bonds", "1 2", 1, "0.12 2e4", "0.19 3e4"),
    ("GROMOS bond", "bonds", "1 2", 2, "0.12 7e5", "0.11 5e5"),
    ("Morse bond", "bonds", "1 2", 3, "0.13 400 20", "0.12 250 14"),
    ("Cubic bond", "bonds", "1 2", 4, "0.13 1e4 -10", None),
    ("Harmonic potential", "bonds", "1 2", 6, "0.2 1250", "0.3 900"),
    ("FENE bond", "bonds", "1 2", 7, "0.2 800", None),
    ("Bond restraint", "bonds", "1 2, 1 3, 1 6", 10, "0.2 0.21 0.3 3000", "0.18 0.2 0.32 900"),
    ("Angle", "angles", "1 2 3", 1, "95 500", "80 300"),
    ("GROMOS angle", "angles", "1 2 3", 2, "95 520", "80 300"),
    ("Bond-bond", "angles", "1 2 3", 3, "0.12 0.19 9000", None),
    ("Bond-angle", "angles", "1 2 3", 4, "0.12 0.13 0.2 9000", None),
    ("Urey-Bradley", "angles", "1 2 3", 5, "100 300 0.21 2e3", "90 450 0.23 1e3"),
    ("Quartic angle", "angles", "1 2 3", 6, "95 2 -8 150 -40 25", None),
    ("Linear angle", "angles", "1 2 3", 9, "0.4 5000", "0.6 3000"),
    ("Restricted bending", "angles", "1 2 3", 10, "140 50", None),
    ("Proper dihedral", "dihedrals", "1 2 3 4", 9, "35 6 3", "10 9 3"),
    ("Improper dihedral", "dihedrals", "1 2 3 4", 2, "15 30", "25 50"),
    ("Periodic improper", "dihedrals", "1 2 3 4", 4, "180 44 2", "170 20 2"),
    ("Ryckaert-Bellemans", "dihedrals", "1 2 3 4", 3, "9.3 12.2 -13.1 -3.1 26.2 -31.5", "1 2 3 4 5 6"),
    ("Fourier dihedral", "dihedrals", "1 2 3 4", 5, "2.9 -1.4 0.2 -1.6", "1 2 3 4"),
    ("Restricted dihedral", "dihedrals", "1 2 3 4", 10, "-110 20", None),
    ("Bending-torsion", "dihedrals", "1 2 3 4", 11, "3 2.4 -3 0.6 1.3 -2", None),
    ("Angle restraint", "angle_restraints", "1 2 3 4", 1, "30 40 2", "55 10 2"),
    ("Angle restraint to z", "angle_restraints_z", "1 2", 1, "25 40 1", "70 20 1"),
    ("Dihedral restraint", "dihedral_restraints", "1 2 3 4", 1, "-10 20 30", "5 3 70"),
]

LAMBDA = {"free-energy": "yes", "init-lambda": 0.4, "nstdhdl": 1}
BEUTLER = LAMBDA | {"sc-alpha": 0.5, "sc-power": 1, "sc-coul": "yes"}
GAPSYS = LAMBDA | {"sc-function": "gapsys", "sc-gapsys-scale-linpoint-lj": 1.2, "sc-gapsys-scale-linpoint-q": 0.6}
PME = {"coulombtype": "PME"}
FIELD = {"coulombtype": "Reaction-Field", "epsilon-rf": 15}
FORCE_SWITCH = {"vdw-modifier": "Force-switch", "rvdw-switch": 0.5}
POTENTIAL_SWITCH = {"vdw-modifier": "Potential-switch", "rvdw-switch": 0.5}
TAIL = {"DispCorr": "EnerPres"}

CHARGES = (0.5, -0.45, 0.4, -0.35, 0.3, -0.4)
CHANGING = ((0.5, 0), (-0.45, 0.2), 0.4, (-0.35, -0.6), 0.3, -0.4)
LJ = {"atoms": "L M L M L M", "bond_nm": 0.36, "lines": "exclusions: 2 3"}
COULOMB = {"charges": CHARGES, "bond_nm": 0.36, "lines": "exclusions: 2 3"}
CHANGING_LJ = LJ | {"atoms": "L>N M L N>M L M>L"}
CHANGING_COULOMB = COULOMB | {"atoms": "N>N N>N N N>N N N", "charges": CHANGING}
CHANGING_BOTH = CHANGING_LJ | {"atoms": "L>N M>M L N>M L M>L", "charges": CHANGING}
ONE_FOUR = "pairs: 1 4 1 0.3 0.5, 2 6 1 0.35 0.8"
ALL_EXCLUDED = "exclusions: 1 2 3 4 5 6, 2 3 4 5 6, 3 4 5 6, 4 5 6, 5 6"


def bonded(name, section, atoms, function, *parameters, **more):
    lines = ", ".join(f"{each} {function} {' '.join(parameters)}" for each in atoms.split(", "))
    return Scene(name, f"{section}: {lines}", **more)


def correction_map():
    n = 24
    heights = (8 * math.sin(2 * math.pi * (i + 2 * j) / n + 1) for i in range(n) for j in range(n))
    rows = "\\\n".join(f"{height:.4f} " for height in heights)
    return Scene("CMAP", "cmap: 1 2 3 4 5 1", types=f"[ cmaptypes ]\nN N N N N 1 {n} {n} \\\n{rows}")


def site(name, section, definition):
    return Scene(name, f"{section}: 6 {definition}, bonds: 5 6 6 0.05 2000", atoms="N N N N N V")


def position_restraint(name, scaling, line, mdp=()):
    """GROMACS defines their virial on the diagonal alone."""
    return Scene(name, f"position_restraints: {line}", {"refcoord-scaling": scaling} | dict(mdp), strains="diagonal")


def pull(geometry, groups, **settings):
    """A coordinate in each molecule."""
    groups = groups.split()
    names = [f"{m}{group}" for m in range(len(CENTRES)) for group in groups]
    mdp = {
        "pull": "yes",
        "pull-ncoords": len(CENTRES),
        "pull-ngroups": len(names),
        "pull-nstxout": 0,
        "pull-nstfout": 0,
    }
    mdp |= {f"pull-group{g + 1}-name": name for g, name in enumerate(names)}
    for m in range(len(CENTRES)):
        numbers = " ".join(str(m * len(groups) + g + 1) for g in range(len(groups)))
        keys = {"geometry": geometry, "groups": numbers, "k": 500, "init": 0.1} | settings
        mdp |= {f"pull-coord{m + 1}-{key}": value for key, value in keys.items()}
    return mdp


def rigid(name, lines, half, mdp=()):
    """Two mirrored bodies along x, whose first atoms a spring joins. Without a torque they move as their centres, so
    the virial with that of the constraints belongs to a strain that moves the centres alone."""
    shape = (*half, *((-x, y, z) for x, y, z in half))
    lines = f"bonds: 1 4 6 0.1 2000, {lines}"
    return Scene(name, lines, {"lincs-order": 12} | dict(mdp), shape=shape, bodies=(0, 0, 0, 1, 1, 1))


CENTRED_ROD = ((0.26, 0, 0), (0.15, 0, 0), (0.38, 0, 0))
BENT = ((0.15, 0, 0), (0.21, 0.08, 0), (0.21, -0.08, 0))
ALONG = {"vec": "0.6 0 0.8"}

FAMILIES = {
    "Bonded": [
        *(bonded(*term[:-1]) for term in BONDED),
        correction_map(),
        Scene("1-4 pair", f"{ONE_FOUR}, {ALL_EXCLUDED}", charges=CHARGES),
        Scene("Plain pair", "pairs_nb: 1 4 1 0.4 -0.3 0.3 0.5"),
    ],
    "Position restraints": [
        position_restraint("Fixed references", "no", "1 1 900 500 300"),
        position_restraint("References that scale", "all", "1 1 900 500 300"),
        position_restraint("References whose centre scales", "com", "1 1 900 500 300"),
        position_restraint("Flat-bottomed sphere", "all", "1 2 1 0.03 900"),
        position_restraint("Flat-bottomed cylinder", "com", "1 2 8 0.03 900"),
        position_restraint("Flat-bottomed layer, inverted", "all", "1 2 5 -0.3 900"),
    ],
    "Lennard-Jones": [
        Scene("Shifted", **LJ),
        Scene("Unmodified", mdp={"vdw-modifier": "None"}, **LJ),
        Scene("Force switch", mdp=FORCE_SWITCH, **LJ),
        Scene("Potential switch", mdp=POTENTIAL_SWITCH, **LJ),
        *(
            Scene(f"Dispersion correction, {name}", ALL_EXCLUDED, TAIL | mdp, LJ["atoms"], bond_nm=0.05)
            for name, mdp in (
                ("shifted", {}),
                ("force switch", FORCE_SWITCH),
                ("potential switch", POTENTIAL_SWITCH),
                ("with repulsion", {"DispCorr": "AllEnerPres"}),
            )
        ),
    ],
    "Electrostatics": [
        Scene("PME, tuned", mdp=PME, **COULOMB),
        Scene("PME, `-notunepme`", mdp=PME, tuned=False, **COULOMB),
        Scene("PME, net charge", mdp=PME, **COULOMB | {"charges": (1, 0.5, 0, 0, 0, 0)}),
        Scene("Plain cut-off", **COULOMB),
        Scene("Reaction field", mdp=FIELD, **COULOMB),
    ],
    "Virtual sites": [
        site("1", "virtual_sites1", "2 1"),
        site("2", "virtual_sites2", "1 3 1 1.3"),
        site("2fd", "virtual_sites2", "1 2 2 -0.1"),
        site("3", "virtual_sites3", "2 1 3 1 0.4 -0.7"),
        site("3fd", "virtual_sites3", "2 1 3 2 0.4 -0.11"),
        site("3fad", "virtual_sites3", "1 2 3 3 120 0.1"),
        site("3out", "virtual_sites3", "2 1 3 4 -0.35 -0.3 6.4"),
        site("4fd", "virtual_sites4", "1 2 3 4 1 0.3 0.4 -0.1"),
        site("4fdn", "virtual_sites4", "1 2 3 4 2 0.9 1.1 0.1"),
        site("n", "virtual_sitesn", "3 1 1 2 3 3 0.5 4 2"),
    ],
    "Constraints": [
        rigid("SETTLE", "settles: 1 1 0.1 0.16, 4 1 0.1 0.16", BENT),
        rigid("Around one atom", "constraints: 1 2 1 0.11, 1 3 1 0.12, 4 5 1 0.11, 4 6 1 0.12", CENTRED_ROD),
        rigid("Triangle", "constraints: 1 2 1 0.1, 1 3 1 0.1, 2 3 1 0.16, 4 5 1 0.1, 4 6 1 0.1, 5 6 1 0.16", BENT),
        Scene(
            "Chain",
            "bonds: 1 5 6 0.1 2000, constraints: 1 2 1 0.11, 2 3 1 0.12, 3 4 1 0.13",
            {"lincs-order": 12, "lincs-iter": 2},
            shape=tuple((x, 0, 0) for x in (0, 0.11, 0.23, 0.36, -0.3, 0.5)),
            bodies=(0, 0, 0, 0, 1, 2),
        ),
    ],
    "Perturbed": [
        *(bonded(*term, mdp=LAMBDA) for term in BONDED if term[-1]),
        position_restraint("Position restraint", "com", "1 1 900 500 300 200 700 0", LAMBDA),
        *(
            Scene(f"1-4 pair, {name}", f"pairs: 1 4 1 0.3 0.5 0 0, {ALL_EXCLUDED}", mdp, "N>N N>N N N>N N N", CHANGING)
            for name, mdp in (("linear", LAMBDA), ("Beutler", BEUTLER), ("Gapsys", GAPSYS))
        ),
        Scene("LJ, linear", mdp=LAMBDA, **CHANGING_LJ),
        Scene("LJ, Beutler", mdp=BEUTLER, **CHANGING_LJ),
        Scene("LJ, Beutler, force switch", mdp=BEUTLER | FORCE_SWITCH, **CHANGING_LJ),
        Scene("LJ, Beutler, potential switch", mdp=BEUTLER | POTENTIAL_SWITCH, **CHANGING_LJ),
        Scene("LJ, Gapsys", mdp=GAPSYS, **CHANGING_LJ),
        Scene("Dispersion correction", ALL_EXCLUDED, LAMBDA | TAIL, CHANGING_LJ["atoms"], bond_nm=0.05),
        Scene("Reaction field", mdp=LAMBDA | FIELD, **CHANGING_COULOMB),
        Scene("PME with a net charge, tuned", mdp=LAMBDA | PME, **CHANGING_COULOMB),
        Scene("PME and LJ, Beutler", mdp=BEUTLER | PME, tuned=False, **CHANGING_BOTH),
        Scene("PME and LJ, Gapsys", mdp=GAPSYS | PME, tuned=False, **CHANGING_BOTH),
        Scene("Umbrella", mdp=LAMBDA | pull("distance", "ab ef", kB=100)),
    ],
    # GROMACS defines a part of the virial of some geometries, or its transpose (docs/pulling.md).
    "Pulling": [
        Scene("Umbrella, distance", mdp=pull("distance", "ab ef")),
        Scene("Umbrella, distance in a plane", mdp=pull("distance", "ab ef", dim="Y N Y"), strains="diagonal"),
        Scene("Constant force", mdp=pull("distance", "ab ef", type="constant-force", init=0)),
        Scene("Flat bottom", mdp=pull("distance", "ab ef", type="flat-bottom")),
        Scene("Flat bottom, high", mdp=pull("distance", "ab ef", type="flat-bottom-high", init=0.9)),
        Scene("Direction", mdp=pull("direction", "ab ef", **ALONG), strains="diagonal"),
        Scene("Relative direction", mdp=pull("direction-relative", "ab cd e f"), strains="volume"),
        Scene(
            "Cylinder",
            mdp=pull("cylinder", "abcdef a", vec="0 0 1", dim="N N Y") | {"pull-cylinder-r": 0.6},
            strains="zz",
        ),
        Scene("Angle", mdp=pull("angle", "ab c d ef", init=100)),
        Scene("Angle to an axis", mdp=pull("angle-axis", "ab ef", init=40, **ALONG), strains="diagonal"),
        Scene("Dihedral", mdp=pull("dihedral", "a b b c c d", init=20, k=50)),
        Scene(
            "Constraint",
            "bonds: 1 3 6 0.1 2000",
            pull("distance", "a b", type="constraint", init=0.2, k=0),
            shape=tuple((x, 0, 0) for x in (0, 0.2, -0.3, 0.3, 0.4, 0.5)),
            bodies=(0, 0, 1, 2, 3, 4),
        ),
    ],
}
