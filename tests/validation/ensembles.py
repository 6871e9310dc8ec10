"""Thermostats and barostats sample their ensembles, and Berendsen's are caught not doing so."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from formats import read_energies, read_frames
from runs import Run, settled
from systems import ARGON, HOT_WATER, System

PLANTED = "Berendsen"
STEPS_TO_CATCH = 100_000  # its barostat's slope is then off by about 7 standard errors
THERMOSTATS = {
    "v-rescale": {},
    "Nose-Hoover": {"tcoupl": "Nose-Hoover"},
    "sd": {"integrator": "sd", "tcoupl": "no", "comm_mode": "None"},  # the noise would warm the centre of mass anyway
    PLANTED: {"tcoupl": PLANTED},
    "Nose-Hoover/10": {"tcoupl": "Nose-Hoover", "nsttcouple": 10},  # stated, as in a .tpr file
}
BAROSTATS = {
    "C-rescale": {"pcoupl": "C-rescale"},
    "Parrinello-Rahman": {"pcoupl": "Parrinello-Rahman"},
    PLANTED: {"pcoupl": PLANTED},
    "Parrinello-Rahman/2": {"pcoupl": "Parrinello-Rahman", "nstpcouple": 2},
    "Parrinello-Rahman/10": {"pcoupl": "Parrinello-Rahman", "nstpcouple": 10},
}
DEFAULT_INTERVAL = -1


@dataclass(frozen=True)
class Study:
    system: System
    warmer_kelvin: float  # the second states lie about 1.4 standard deviations from the first
    higher_bar: float
    tau_t_ps: dict  # of each thermostat that is tried
    tau_p_ps: dict  # by pcoupl
    pairs: list  # of a thermostat and a barostat
    nstenergy: int
    nvt_dt_ps: float  # at 2 fs, water's rotation is 0.4% warmer than its translation, in either engine
    nvt_steps: tuple  # in the whole suite, and in its quick part
    npt_steps: tuple

    def state(self, name):
        """Kelvin and bar."""
        return (self.system.kelvin + self.warmer_kelvin * (name == "warm"),
                self.system.bar + self.higher_bar * (name == "dense"))  # fmt: skip

    def run_name(self, state, *methods):
        return "-".join([self.system.name, *methods, state]).lower().replace("/", "-")


PAIRS = [("v-rescale", "C-rescale"), ("Nose-Hoover", "Parrinello-Rahman"), ("v-rescale", PLANTED)]
STUDIES = [
    Study(ARGON, warmer_kelvin=14, higher_bar=220,
          tau_t_ps={"v-rescale": 0.1, "Nose-Hoover": 0.5, "sd": 0.2, PLANTED: 2},
          tau_p_ps={"C-rescale": 0.5, "Parrinello-Rahman": 4, PLANTED: 0.5},
          pairs=[("sd", "C-rescale"), *PAIRS], nstenergy=50,
          nvt_dt_ps=0.01, nvt_steps=(400_000, 60_000), npt_steps=(400_000, 60_000)),
    Study(HOT_WATER, warmer_kelvin=12, higher_bar=550,
          tau_t_ps={"v-rescale": 0.1, "Nose-Hoover": 0.5, "Nose-Hoover/10": 0.5, "sd": 0.5, PLANTED: 1},
          tau_p_ps={"C-rescale": 0.5, "Parrinello-Rahman": 2, PLANTED: 0.5},
          pairs=[*PAIRS, ("Nose-Hoover", "Parrinello-Rahman/2"), ("Nose-Hoover/10", "Parrinello-Rahman/10")],
          nstenergy=100, nvt_dt_ps=0.001, nvt_steps=(400_000, 0), npt_steps=(800_000, 0)),
]  # fmt: skip


def second_states(barostat):
    """Berendsen's barostat spoils the volume, and so may an interval. The second pressure is to show that."""
    return ["dense"] if barostat == PLANTED or "nstpcouple" in BAROSTATS[barostat] else ["warm", "dense"]


def measure(system, folder, _):
    """The kinetic energy comes from the velocities. That of the energy file is the mean of two half steps, which varies
    less."""
    energies = read_energies(folder / "md.edr")
    series = {"potential": energies["Potential"]}
    if "Volume" in energies:
        series["volume"] = energies["Volume"]
    else:
        masses, v = np.array(system.masses), read_frames(folder / "md.trr")["v"]
        v = v.reshape(len(v), -1, len(masses), 3)
        series["total"] = np.einsum("a,fmad->f", masses, v**2) / 2
        series["translation"] = (np.einsum("a,fmad->fmd", masses, v) ** 2).sum(axis=(1, 2)) / (2 * masses.sum())
        series["rotation"] = series["total"] - series["translation"]
    return {name: settled(values).astype(np.float32) for name, values in series.items()}


def coupled(study, steps, state, thermostat, barostat=None):
    system = study.system
    kelvin, bar = study.state(state)
    if barostat == PLANTED:
        steps = max(steps, STEPS_TO_CATCH)
    settings = system.dynamics(steps) | system.bath(study.tau_t_ps[thermostat], kelvin)
    settings |= {"nstcalcenergy": study.nstenergy, "nstenergy": study.nstenergy}
    settings |= THERMOSTATS[thermostat]
    if barostat:
        method = BAROSTATS[barostat]
        settings |= system.piston(study.tau_p_ps[method["pcoupl"]], DEFAULT_INTERVAL, bar) | method
    else:
        interval = round(study.nstenergy * system.dt_ps / study.nvt_dt_ps)
        settings |= {"dt": study.nvt_dt_ps, "nstcalcenergy": interval, "nstenergy": interval, "nstvout": interval}
    name = study.run_name(state, *filter(None, [thermostat, barostat]))
    return Run(name, system.name, settings, partial(measure, system))


def studies(quick):
    return [study for study in STUDIES if study.nvt_steps[quick]]


def runs(quick):
    for study in studies(quick):
        for thermostat in study.tau_t_ps:
            for state in "base", "warm":
                yield coupled(study, study.nvt_steps[quick] * (2 if thermostat == PLANTED else 1), state, thermostat)
        for thermostat, barostat in study.pairs:
            for state in "base", *second_states(barostat):
                yield coupled(study, study.npt_steps[quick], state, thermostat, barostat)


def judge(report, quick):
    from distributions import check_kinetic_energy, check_two_states  # only judging needs the packages

    report.table("Kinetic energy: the temperatures of its mean and of its width, in K")
    for study in studies(quick):
        system = study.system
        for thermostat in study.tau_t_ps:
            removed = 0 if "comm_mode" in THERMOSTATS[thermostat] else 3
            freedom = {"total": 3 * system.n_atoms - system.n_constraints - removed}
            if system.n_constraints and thermostat != PLANTED:
                freedom |= {"translation": system.n_atoms - removed, "rotation": system.n_atoms}
            for part, n in freedom.items():

                def pooled(results):
                    """The warm run counts too, scaled to the temperature of the first."""
                    return [results[study.run_name(state, thermostat)][part] * system.kelvin / study.state(state)[0]
                            for state in ("base", "warm")]  # fmt: skip

                report.check(
                    f"{system.name}, {thermostat}" + ("" if part == "total" else f", {part}"),
                    f"{system.kelvin:g}",
                    lambda results: check_kinetic_energy(pooled(results), system.kelvin, n),
                    planted=thermostat == PLANTED,
                )

    report.table("Two states: the slope of the logarithm of their distributions' ratio, over the true one")
    for study in studies(quick):
        cases = [([thermostat], "warm", "energy") for thermostat in study.tau_t_ps]
        cases += [(pair, state, {"warm": "enthalpy", "dense": "volume"}[state])
                  for pair in study.pairs for state in second_states(pair[1])]  # fmt: skip
        for methods, second, quantity in cases:
            report.check(
                f"{study.system.name}, {' with '.join(methods)}: {quantity}",
                "1",
                lambda results: check_two_states(
                    [(results[study.run_name(state, *methods)], *study.state(state)) for state in ("base", second)]
                ),
                planted=PLANTED in methods,
            )
