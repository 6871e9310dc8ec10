"""The stages of the checks of sampling. They can run on different machines, and only judge needs more than numpy."""

import argparse
import logging
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bilayer
import conservation
import ensembles
import hydration
import systems
import water
from engines import Gromacs, Tarn, simulate
from runs import write_input
from tables import Report

STUDIES = {study.__name__: study for study in (conservation, ensembles, water, bilayer, hydration)}


def program(name):
    path = shutil.which(name)
    if not path:
        sys.exit(f"validate: there is no program {name}")
    return Path(path).absolute()


def prepare(runs, tarn, folder):
    for part in "systems", "inputs", "work", "results":
        shutil.rmtree(folder / part, ignore_errors=True)
    names = sorted({run.system for run in runs})
    with ThreadPoolExecutor() as pool:
        built = pool.map(lambda name: systems.build(name, tarn, folder / "systems" / name), names)
        sources = dict(zip(names, built, strict=True))
    for run in runs:
        write_input(folder / "inputs" / run.name, run.settings, sources[run.system])


def judge(studies, quick, folder):
    logging.getLogger("pymbar").setLevel(logging.ERROR)
    report = Report(folder / "results")
    for study in studies:
        study.judge(report, quick)
    return report.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="+", choices=["prepare", "tarn", "gromacs", "judge"])
    parser.add_argument("--folder", type=Path, required=True, help="for inputs/, work/ and results/")
    parser.add_argument("--quick", action="store_true", help="short runs, and no comparison with GROMACS")
    parser.add_argument("--only", action="append", choices=STUDIES, help="this study; may be repeated")
    parser.add_argument("--tarn", default="build/tarn")
    parser.add_argument("--nb", default="auto", choices=["auto", "cpu", "gpu"], help="where tarn runs")
    parser.add_argument("--gmx", default="gmx")
    parser.add_argument("--seconds", type=float, help="stop an engine after this time, and keep what there is")
    options = parser.parse_args()

    folder = options.folder.absolute()
    studies = [STUDIES[name] for name in options.only or STUDIES]
    runs = [run for study in studies for run in study.runs(options.quick)]
    for stage in options.stages:
        if stage == "prepare":
            prepare(runs, program(options.tarn), folder)
        elif stage == "judge":
            if not judge(studies, options.quick, folder):
                sys.exit(1)
        else:
            engine = Tarn(program(options.tarn), options.nb) if stage == "tarn" else Gromacs(program(options.gmx))
            work, results = folder / "work" / stage, folder / "results" / stage
            simulate(engine, runs, folder / "inputs", work, results, options.seconds)


if __name__ == "__main__":
    main()
