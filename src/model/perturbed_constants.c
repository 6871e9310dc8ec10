#include "model/perturbed_constants.h"

#include "model/dispersion.h"
#include "model/electrostatics.h"
#include "model/end_state.h"

Status plan_constant_energies(Setup *setup, Error *err)
{
    ConstantEnergies in_state[N_END_STATES] = {{0}};
    const int last = setup->system->n_perturbed > 0 ? STATE_B : STATE_A;
    for (int state = STATE_A; state <= last; state++) {
        electrostatic_constants(setup, state, &in_state[state]);
        TRY(dispersion_tail(setup, state, &in_state[state].dispersion, err));
    }
    Coupling *coupling = &setup->coupling;
    const LambdaPath *path = &setup->params->alchemy.path;
    coupling->slopes = constants_moved(in_state[last], &in_state[STATE_A], -1.0, -1.0);
    coupling->constants = constants_moved(in_state[STATE_A], &coupling->slopes, lambda_at(path, LAMBDA_COULOMB, 0),
                                          lambda_at(path, LAMBDA_VDW, 0));
    coupling->grows = path->per_step != 0.0;
    coupling->path = *path;
    return OK;
}

void add_constant_slopes(const Setup *setup, Box box, LambdaSums *sums)
{
    const ConstantEnergies *slopes = &setup->coupling.slopes;
    const double volume = box_volume(box);
    sums->linear[LAMBDA_COULOMB] += slopes->self_energy + slopes->net_charge_energy / volume;
    sums->linear[LAMBDA_VDW] += slopes->dispersion.constant + slopes->dispersion.over_volume / volume;
}
