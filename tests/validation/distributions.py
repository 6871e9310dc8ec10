"""Asks the physical_validation package whether samples have the distributions of their ensemble."""

import numpy as np
import physical_validation as pv
from estimates import Estimate, inefficiency, thinned
from physical_validation.util.ensemble import do_max_likelihood_fit
from tables import Finding, agrees

UNITS = pv.data.UnitData.units("GROMACS")
KJ_MOL_PER_BAR_NM3 = 0.0602214


def check_kinetic_energy(replicas, kelvin, n_degrees):
    energy = np.concatenate([thinned(series) for series in replicas])
    data = pv.data.SimulationData(
        units=UNITS,
        ensemble=pv.data.EnsembleData("NVT", natoms=1, volume=1, temperature=kelvin),
        # The package counts three degrees of freedom an atom, less the constraints.
        system=pv.data.SystemData(n_degrees, nconstraints=2 * n_degrees, ndof_reduction_tra=0, ndof_reduction_rot=0),
        observables=pv.data.ObservableData(kinetic_energy=energy),
    )
    # It returns only by how many standard errors each temperature is off.
    deviations = pv.kinetic_energy.distribution(data, verbosity=0, bootstrap_seed=1, data_is_uncorrelated=True)
    temperatures = 2 * energy.mean() / (n_degrees * UNITS.kb), energy.std() * np.sqrt(2 / n_degrees) / UNITS.kb
    mean, width = (
        agrees(Estimate(t, abs(t - kelvin) / z), kelvin) for t, z in zip(temperatures, deviations, strict=True)
    )
    return Finding(f"{mean.text}; {width.text}", mean.holds and width.holds)


def check_two_states(states):
    """Each state is a run's results, its temperature and its pressure. The logarithm of the ratio of their
    distributions is a line in the difference of their Boltzmann exponents, with the slope 1. This is the fit behind the
    package's ensemble.check, which does not return the slope."""
    samples = []
    for run, _, _ in states:
        work = KJ_MOL_PER_BAR_NM3 * run.get("volume", 0)
        first, second = ((run["potential"] + bar * work) / (UNITS.kb * kelvin) for _, kelvin, bar in states)
        samples.append(thinned(first - second))
    middle = np.concatenate(samples).mean()
    (_, slope), (_, error) = do_max_likelihood_fit(
        *(x - middle for x in samples), *map(inefficiency, samples), init_params=np.array([0.0, 1.0]), verbose=False
    )
    return agrees(Estimate(slope, error), 1)
