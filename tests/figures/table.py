"""Prints figures beside their limits as Markdown. Only tarn's are judged."""

import sys


class Table:
    def __init__(self, *headings):
        self.failed = False
        self.print(*headings, "Error of tarn", "Error of GROMACS", "Limit", "Verdict")
        print("|" + "---|" * (len(headings) + 4))

    @staticmethod
    def print(*cells):
        print("| " + " | ".join(cells) + " |")

    def add(self, *cells, tarn, gromacs, limit):
        """tarn and gromacs are errors. The latter may be None."""
        passed = abs(tarn) <= limit
        self.failed |= not passed
        errors = ("-" if error is None else f"{abs(error):.1e}" for error in (tarn, gromacs))
        self.print(*cells, *errors, f"{limit:.0e}", "ok" if passed else "FAILED")

    def end_test(self):
        sys.exit(self.failed)
