"""Ewald's sum for molecules of three atoms, in double precision and in NIST's four terms. Units are nm and kJ/mol."""

import math

import numpy as np

COULOMB_KJ_NM_MOL_E2 = 138.935457644  # CODATA 2018
erfc = np.vectorize(math.erfc)


def nearest_image(d, box):
    """Right for all that is shorter than half of the least distance between the faces of the box."""
    return d - np.round(d @ np.linalg.inv(box)) @ box


class Ewald:
    def __init__(self, x, q, box, cutoff_nm):
        self.x, self.q, self.box = x, q, box
        i, j = np.triu_indices(len(x), 1)
        r = np.linalg.norm(nearest_image(x[i] - x[j], box), axis=1)
        within = i // 3 == j // 3
        self.pairs, self.excluded = ((q[i[m]] * q[j[m]], r[m]) for m in (~within & (r < cutoff_nm), within))

    def real(self, alpha):
        qq, r = self.pairs
        return COULOMB_KJ_NM_MOL_E2 * np.sum(qq * erfc(alpha * r) / r)

    def intra(self, alpha):
        qq, r = self.excluded
        return -COULOMB_KJ_NM_MOL_E2 * np.sum(qq * (1 - erfc(alpha * r)) / r)

    def self_energy(self, alpha):
        return -COULOMB_KJ_NM_MOL_E2 * alpha / math.sqrt(math.pi) * np.sum(self.q**2)

    def fourier(self, alpha, most, longest=math.inf):
        """Over the waves with up to `most` periods along each box vector, whose wave number is below `longest`."""
        n = np.arange(-most, most + 1)
        a, b, c = np.exp(2j * np.pi * (self.x @ np.linalg.inv(self.box)).T[:, None, :] * n[:, None])
        structure = np.array([(self.q * row * b) @ c.T for row in a])
        k = 2 * np.pi * np.stack(np.meshgrid(n, n, n, indexing="ij"), axis=-1) @ np.linalg.inv(self.box).T
        k2 = np.sum(k**2, axis=-1)
        kept = (k2 > 0) & (k2 < longest**2)
        total = np.sum(np.exp(-k2[kept] / (4 * alpha**2)) / k2[kept] * abs(structure[kept]) ** 2)
        return COULOMB_KJ_NM_MOL_E2 * 2 * np.pi / np.linalg.det(self.box) * total

    def all_waves(self, alpha):
        """Leaves out the waves whose Gaussian is below exp(-20)."""
        longest_edge_nm = np.linalg.norm(self.box, axis=1).max()
        return self.fourier(alpha, math.ceil(alpha * math.sqrt(20) * longest_edge_nm / math.pi))

    def converged(self):
        alpha = 4.5 / self.pairs[1].max()  # erfc(4.5) is 2e-10
        return self.real(alpha) + self.all_waves(alpha) + self.self_energy(alpha) + self.intra(alpha)
