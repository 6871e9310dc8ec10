"""Verdicts, and the Markdown tables that show tarn's beside GROMACS's. Only tarn's decide."""

from dataclasses import dataclass

import numpy as np

STANDARD_ERRORS = 3.5
ENGINES = ("tarn", "gromacs")


class NoResult(Exception):
    pass


@dataclass(frozen=True)
class Finding:
    text: str
    holds: bool


def agrees(estimate, expected):
    return Finding(str(estimate), abs(estimate.value - expected) <= STANDARD_ERRORS * estimate.error)


def is_within(estimate, limit):
    return Finding(str(estimate), abs(estimate.value) <= limit)


class Results:
    """What one engine's runs have left."""

    def __init__(self, folder):
        self.folder = folder
        self.cut_short = {}

    def __getitem__(self, name):
        path = self.folder / f"{name}.npz"
        if not path.exists():
            raise NoResult
        with np.load(path) as file:
            arrays = {key: array.astype(float) if array.dtype.kind == "f" else array for key, array in file.items()}
        if not arrays["succeeded"]:
            raise NoResult
        if arrays["done"] < 0.999:
            self.cut_short[name] = arrays["done"]
        return arrays


class Report:
    def __init__(self, results):
        self.results = [Results(results / engine) for engine in ENGINES]
        self.n_checks = self.n_failed = 0

    def table(self, title):
        print(f"\n### {title}\n\n| Check | Expected | tarn | GROMACS | Verdict |\n|---|---|---|---|---|")

    def of_each_engine(self, function):
        found = []
        for results in self.results:
            try:
                found.append(function(results))
            except NoResult:
                found.append(None)
        return found

    def row(self, cells, passed, verdict):
        self.n_checks += 1
        self.n_failed += not passed
        print("| " + " | ".join([*cells, verdict if passed else "**FAILED**"]) + " |", flush=True)

    def check(self, label, expected, find, planted=False):
        """find(results) gives a Finding, which must hold, or with a planted fault must not. If not, it is bold."""
        found = self.of_each_engine(find)
        cells = ["-" if f is None else f.text if f.holds else f"**{f.text}**" for f in found]
        passed = found[0] is not None and found[0].holds != planted
        self.row([label, expected, *cells], passed, "caught" if planted else "passed")

    def compare(self, label, estimate, standard_errors=STANDARD_ERRORS, largest_error=np.inf):
        """estimate(results) gives an Estimate, on which the engines must agree."""
        found = self.of_each_engine(estimate)
        cells = [label, "GROMACS's", *("-" if f is None else str(f) for f in found)]
        if None in found:
            self.row(cells, False, "")
            return
        gap = found[0] - found[1]
        passed = abs(gap.value) <= standard_errors * gap.error and all(f.error <= largest_error for f in found)
        self.row(cells, passed, "passed")

    def close(self):
        print(f"\n{self.n_checks - self.n_failed} of {self.n_checks} checks passed.")
        for engine, results in zip(ENGINES, self.results, strict=True):
            if results.cut_short:
                least = min(results.cut_short.values())
                print(f"Time ran out for {len(results.cut_short)} runs of {engine}; the shortest has {least:.0%}.")
        return self.n_failed == 0
