/* A perturbed charge that leaves its rank's part of the grid ends the run, with an error that names it. */
#include "base/memory.h"
#include "model/perturbed_atoms.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

int main(int argc, char **argv)
{
    enum { N_ATOMS = 8, RUNAWAY = 2 };
    Rig rig = rig_start(&argc, &argv);
    rig.list = &(ListPlan){.search_interval = 100, .prune_interval = 100, .outer_nm = 1.0, .inner_nm = 1.0};
    Model *model = model_create((Box){.ax = 12.0, .by = 2.5, .cz = 2.5});
    for (int i = 0; i < N_ATOMS; i++)
        model_add_atom(model, (Atom){.x_nm = {1.5 * i, 0.0, i == RUNAWAY ? 1.25 : 0.0}});
    /* A compressed bond shoots it off from rest, at 140 nm/ps. */
    const int32_t gun = model_add_atom(model, (Atom){.x_nm = {1.5 * RUNAWAY - 0.1, 0.0, 1.25}, .mass_u = 1e6});
    model_add_term(model, TERM_MORSE, (int32_t[]){gun, RUNAWAY}, (TermValues){{0.3, 3000.0, 10.0}});
    System *system = &model->input.system;
    system->perturbed = NEW(PerturbedAtom, 1);
    system->perturbed[system->n_perturbed++] = (PerturbedAtom){RUNAWAY, .charge_e = {1.0, 0.0}, .mass_u = {12.0, 12.0}};
    set_perturbed_atoms_aside(system);
    Params *params = &model->input.params;
    params->coulomb = COULOMB_PME;
    params->fourier_spacing_nm = 0.25;
    params->alchemy = (Alchemy){.on = true, .soft_core.power = 1, .path.first_lambda = 0.5};

    Probe *probe = probe_open(&rig, model);
    Error err = {0};
    EXPECT(probe_try_advance(probe, 45, WANT_ENERGIES, &err) == RUN_FAILED, "the run goes on");
    EXPECT(strstr(err.cause, "atom 3") && strstr(err.cause, "PME"), "%s", err.cause);
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
