"""Six configurations of SPC/E water and their energies, from the NIST Standard Reference Simulation Website (NIST
Standard Reference Database 173), "SPC/E Water Reference Calculations", for a cut-off of 1 nm.

The configurations are those that NIST's program FEASST ships. They are fetched once, into `nist` in the build folder.
"""

import hashlib
import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

import numpy as np
from single_points import SKIPPED

FEASST = os.environ.get("TARN_FEASST_URL", "https://raw.githubusercontent.com/usnistgov/feasst")
CUBOID = "v0.5.0/tutorial/3_spce/1_ref-config/spce_sample_config_periodic{}.txt"
SKEWED = "v0.25.19/plugin/charge/test/data/spce_{}_sample_periodic{}.xyz"
NM_PER_ANGSTROM = 0.1


@dataclass
class Sample:
    name: str
    path: str
    sha256: str
    published_k: tuple  # the energies over Boltzmann's constant: LJ, its tail, real, Fourier, self and intra

    def fetch(self):
        file = Path(os.environ["TARN"]).parent / "nist" / Path(self.path).name
        try:
            data = file.read_bytes() if file.exists() else urlopen(f"{FEASST}/{self.path}", timeout=30).read()
        except OSError as error:
            print(f"skipped: cannot fetch {FEASST}/{self.path} ({error}); put a copy in {file.parent}")
            sys.exit(SKIPPED)
        if hashlib.sha256(data).hexdigest() != self.sha256:
            sys.exit(f"failed: {file} is not the published file; remove any copy that is there")
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            part = file.with_suffix(f".{os.getpid()}")  # another back end's test may be reading
            part.write_bytes(data)
            part.replace(file)
        return data.decode().splitlines()

    def read(self):
        """Returns the positions, the box, NIST's alpha, and the limits of its waves as Ewald.fourier takes them."""
        lines = self.fetch()
        x = NM_PER_ANGSTROM * np.loadtxt(lines[2:], usecols=(1, 2, 3))
        if self.path.endswith(".txt"):
            edge = NM_PER_ANGSTROM * float(lines[0].split()[0])
            return x, edge * np.eye(3), 5.6 / edge, (5, 2 * math.pi / edge * math.sqrt(26.5))  # n^2 < 27
        ax, by, cz, bx, cx, cy = NM_PER_ANGSTROM * np.array(lines[1].split()[1:], dtype=float)
        box = np.array([[ax, 0, 0], [bx, by, 0], [cx, cy, cz]])
        return x, box, 2.85, (7, 2 * math.pi * 7.0001 / box.diagonal().min())  # waves on the sphere count


SAMPLES = [
    Sample(
        "Cuboid 1",
        CUBOID.format(1),
        "a2b01a73b918444cd9a6a47895999924bb87b45b9315cf836710d7d5e2d840d6",
        (9.95387e4, -8.23715e2, -5.58889e5, 6.27009e3, -2.84469e6, 2.80999e6),
    ),
    Sample(
        "Cuboid 2",
        CUBOID.format(2),
        "a52db516d5c8450f08cc71d220bfda26b4936596ba17210dd04297421da8238b",
        (1.93712e5, -3.29486e3, -1.19295e6, 6.03495e3, -5.68938e6, 5.61998e6),
    ),
    Sample(
        "Cuboid 3",
        CUBOID.format(3),
        "5d89c3e07199c2fffff11076b35f5b40d3dce20e2dbad128719216634b0bcf92",
        (3.54344e5, -7.41343e3, -1.96297e6, 5.24461e3, -8.53407e6, 8.42998e6),
    ),
    Sample(
        "Cuboid 4",
        CUBOID.format(4),
        "095a4ee6a64f281ebc0b77374e410e7dc2338e6bd0963643f74001b2946e68ee",
        (4.48593e5, -1.37286e4, -3.57226e6, 7.58785e3, -1.42235e7, 1.41483e7),
    ),
    Sample(
        "Triclinic 1",
        SKEWED.format("triclinic", 1),
        "622d859118909d2d9d0c465f6e9cdd5a591d5fced8f8d5fdce021bf5a59ac370",
        (1.11992e5, -4.10919e3, -7.27219e5, 4.46770e4, -1.15820e7, 1.14354e7),
    ),
    Sample(
        "Monoclinic 4",
        SKEWED.format("monoclinic", 4),
        "44c3d2eff79cf0c15792a5d7a4cc750d2ea4cecc6b95e953e5f784f90679b3f7",
        (2.50251e4, -1.63091e2, -1.71462e5, 2.23372e4, -2.89549e6, 2.85884e6),
    ),
]
