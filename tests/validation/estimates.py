"""Means and standard errors of correlated series."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float

    def __sub__(self, other):
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))

    def __str__(self):
        decimals = max(0, 1 - math.floor(math.log10(self.error))) if self.error > 0 else 0
        return f"{self.value:.{decimals}f} ± {self.error:.{decimals}f}"


def inefficiency(*replicas):
    """The number of frames that are worth one independent sample: the autocorrelation, summed up to its first zero."""
    mean = np.concatenate(replicas).mean()
    n = min(map(len, replicas))
    spectra = [np.abs(np.fft.rfft(series[:n] - mean, 2 * n)) ** 2 for series in replicas]
    covariance = np.fft.irfft(np.sum(spectra, axis=0))[:n]
    if covariance[0] == 0:
        return 1.0
    end = np.argmax(np.append(covariance, 0) <= 0)
    return 1 + 2 * covariance[1:end].sum() / covariance[0]


def mean_of(*replicas):
    """The mean of series that are independent of each other."""
    pooled = np.concatenate(replicas)
    return Estimate(pooled.mean(), pooled.std(ddof=1) * math.sqrt(inefficiency(*replicas) / len(pooled)))


def thinned(series):
    """The frames that are as good as independent. An oscillating series can forget its sign long before its amplitude,
    so the squared deviations count too."""
    spacing = 1.5 * max(inefficiency(x) for x in (series, (series - series.mean()) ** 2))
    return series[np.arange(0, len(series), spacing).astype(int)]
