"""Ethanol's free energy of hydration, by alchemlyb's MBAR, is the one that GROMACS finds."""

from tempfile import NamedTemporaryFile

import numpy as np
from estimates import Estimate
from runs import Run, settled
from systems import ETHANOL

NAMES = [f"hydration-{state}" for state in range(14)]
KELVIN = 300


def measure(folder, _):
    return {"table": np.frombuffer((folder / "md.xvg").read_bytes(), np.uint8)}


def runs(quick):
    lines = [line.split("=") for line in (ETHANOL / "md.mdp").read_text().splitlines() if line[:1].isalpha()]
    settings = {key.strip().replace("-", "_"): value.strip() for key, value in lines}
    settings |= {"dt": float(settings["dt"]), "nsteps": int(settings["nsteps"])}
    return [
        Run(name, "ethanol", settings | {"init_lambda_state": state}, measure)
        for state, name in enumerate([] if quick else NAMES)
    ]


def free_energy(results):
    import alchemlyb  # only judging needs the packages
    from alchemlyb.estimators import MBAR
    from alchemlyb.parsing.gmx import extract_u_nk
    from alchemlyb.postprocessors.units import to_kJmol
    from alchemlyb.preprocessing import decorrelate_u_nk
    from loguru import logger

    logger.disable("alchemlyb")
    windows = []
    for name in NAMES:
        with NamedTemporaryFile(suffix=".xvg", buffering=0) as file:
            file.write(results[name]["table"].tobytes())
            windows.append(extract_u_nk(file.name, T=KELVIN))
    mbar = MBAR().fit(alchemlyb.concat([decorrelate_u_nk(settled(window), method="dE") for window in windows]))
    return Estimate(-to_kJmol(mbar.delta_f_).iloc[0, -1], to_kJmol(mbar.d_delta_f_).iloc[0, -1])


def judge(report, quick):
    if not quick:
        report.table("Free energy of hydration, in kJ/mol")
        report.compare("Ethanol in TIP3P, MBAR over 14 windows", free_energy, standard_errors=2, largest_error=0.3)
