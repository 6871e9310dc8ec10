"""The energies of NIST's configurations of SPC/E water are NIST's, once what its Ewald sum leaves out is added."""

import math
import sys
from dataclasses import dataclass
from itertools import product

import numpy as np
from ewald import Ewald, nearest_image
from input_files import write_input
from nist_samples import SAMPLES
from single_points import NO_TUNING, enter_scratch, run_gromacs, run_tarn
from table import Table

KJ_MOL_PER_K = 8.314462618e-3
CUTOFF_NM = 1.0
HYDROGEN_E = 0.4238
LIMIT = 1e-5  # NIST gives six digits
CONSTANTS_DIFFER = 2e-6  # NIST's are CODATA 2010's

MDP = {
    "coulombtype": "PME",
    "coulomb-modifier": "None",
    "vdw-modifier": "None",
    "DispCorr": "AllEner",
    "rcoulomb": CUTOFF_NM,
    "rvdw": CUTOFF_NM,
    "pme-order": 6,
    "fourierspacing": 0.08,
    "ewald-rtol": 1e-6,
}

TOPOLOGY = f"""[ defaults ]
1 2
[ atomtypes ]
O 15.9994 {-2 * HYDROGEN_E} A 0.316555789 {78.19743111 * KJ_MOL_PER_K}
H 1.008 {HYDROGEN_E} A 0 0
[ moleculetype ]
water 0
[ atoms ]
1 O 1 MOL A 1
2 H 1 MOL A 1
3 H 1 MOL A 1
[ settles ]
1 1 0.1 0.163298
[ exclusions ]
1 2 3
2 3
[ system ]
water
[ molecules ]
water {{}}
"""


@dataclass
class Row:
    name: str
    run: str  # "split" has NIST's alpha; "given" and "tuned" have MDP as it stands
    terms: list
    nist: float
    whole: float  # with nothing left out
    unit: float  # of the error
    limit: float = LIMIT


def confirm_published(sample, ewald, alpha, waves):
    """Our sum, cut off as NIST's, must give each of NIST's digits. Only then may it say what NIST's leaves out."""
    ours = ewald.real(alpha), ewald.fourier(alpha, *waves), ewald.self_energy(alpha), ewald.intra(alpha)
    for found, published_k in zip(ours, sample.published_k[2:]):
        rounding_k = 0.5e-5 * 10 ** math.floor(math.log10(abs(published_k)))
        if not abs(found / KJ_MOL_PER_K - published_k) <= rounding_k + CONSTANTS_DIFFER * abs(published_k):
            sys.exit(f"failed: {sample.name}: NIST has {published_k} K, but the test's sum {found / KJ_MOL_PER_K} K")
    return ours


def prepare(index, sample):
    """Returns the folders with NIST's split and with a converged one, the copies in them, and the rows to judge."""
    x, box, alpha, waves = sample.read()
    oxygens = np.repeat(x[::3], 3, axis=0)
    x = oxygens + nearest_image(x - oxygens, box)
    ewald = Ewald(x, HYDROGEN_E * np.tile([-2, 1, 1], len(x) // 3), box, CUTOFF_NM)
    real, fourier, own, intra = confirm_published(sample, ewald, alpha, waves)
    lj, tail = (KJ_MOL_PER_K * energy_k for energy_k in sample.published_k[:2])
    coulomb = ewald.converged()
    short, total, rtol = real + own + intra, real + fourier + own + intra, math.erfc(alpha * CUTOFF_NM)
    both = ["Coulomb (SR)", "Coul. recip."]
    rows = [
        Row("LJ (SR)", "split", ["LJ (SR)"], lj, lj, lj),
        Row("Disper. corr.", "split", ["Disper. corr."], tail, tail, tail),
        # tarn's pair force ends at zero, where Ewald's jumps. So this term is Ewald's only as far as ewald-rtol goes.
        Row("Coulomb (SR)", "split", both[:1], short, short, coulomb, rtol),
        Row("Coul. recip.", "split", both[1:], fourier, ewald.all_waves(alpha), coulomb),
        Row(f"Coulomb, `{NO_TUNING}`", "given", both, total, coulomb, coulomb),
        Row("Coulomb, tuned", "tuned", both, total, coulomb, coulomb),
    ]

    n = 2 if box[0, 0] < 2.1 * CUTOFF_NM else 1  # neither engine takes a cut-off of half the box
    x = (np.array(list(product(range(n), repeat=3)))[:, None] @ box + x).reshape(-1, 3)
    system = TOPOLOGY.format(len(x) // 3), x, n * box
    as_nist = write_input(f"nist{index}", MDP | {"ewald-rtol": rtol}, *system)
    return as_nist, write_input(f"converged{index}", MDP, *system), n**3, rows


def energy(energies, terms):
    return sum(energies[term][0] for term in terms)


enter_scratch()
as_nist, converged, copies, rows = zip(*(prepare(*numbered) for numbered in enumerate(SAMPLES)))
ours = {
    "split": run_tarn(as_nist, "given", NO_TUNING),
    "given": run_tarn(converged, "given", NO_TUNING),
    "tuned": [run_tarn([folder], "tuned")[0] for folder in converged],
}
peers = {"split": run_gromacs(as_nist, "given"), "given": run_gromacs(converged, "given")}

table = Table("Configuration", "Term, in kJ/mol", "NIST", "Left out by NIST", "tarn")
for s, sample in enumerate(SAMPLES):
    for row in rows[s]:
        found, peer = energy(ours[row.run][s], row.terms) / copies[s], row.run in peers and peers[row.run][s]
        left_out = f"{row.whole - row.nist:.3f}" if row.whole != row.nist else ""
        table.add(
            *(sample.name, row.name, f"{row.nist:.3f}", left_out, f"{found:.3f}"),
            tarn=(found - row.whole) / row.unit,
            gromacs=(energy(peer, row.terms) / copies[s] - row.whole) / row.unit if peer else None,
            limit=row.limit,
        )
table.end_test()
