/* A step on several domains, held against the same step on one. */
#include "tests/domain/compare.h"

#include "base/memory.h"

#include <string.h>

Snapshot evaluate_alone(const Rig *rig, const Model *model, const State *state)
{
    const size_t n = (size_t)model->input.system.n_atoms;
    Snapshot reference = {.force = NEW(Vec3, n)};
    if (ranks_index(rig->ranks) == 0) {
        Rig alone = *rig;
        alone.ranks = ranks_alone();
        alone.split = (DomainOptions){0};
        Probe *probe = probe_open(&alone, model);
        probe->state.globals = state->globals;
        memcpy(probe->state.position, state->position, n * sizeof(Position));
        memcpy(probe->state.velocity, state->velocity, n * sizeof(Vec3));
        const Snapshot *seen = probe_evaluate(probe);
        reference.observables = seen->observables;
        memcpy(reference.force, seen->force, n * sizeof(Vec3));
        probe_close(probe);
        ranks_stop(alone.ranks);
    }
    ranks_broadcast(rig->ranks, &reference.observables, sizeof reference.observables);
    ranks_broadcast(rig->ranks, reference.force, n * sizeof(Vec3));
    return reference;
}

/* Unlike fmax, it keeps a NaN. */
static double worse(double worst, double error)
{
    return error > worst || isnan(error) ? error : worst;
}

static double worst_over_largest(const double *reference, const double *seen, int n)
{
    double worst = 0.0, largest = 0.0;
    for (int k = 0; k < n; k++) {
        worst = worse(worst, fabs(seen[k] - reference[k]));
        largest = fmax(largest, fabs(reference[k]));
    }
    return worst / largest;
}

Deviation deviation_from(const Snapshot *reference, const Snapshot *seen, int32_t n_atoms)
{
    double worst = 0.0, largest = 0.0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const Vec3 error = vec_sub(seen->force[i], reference->force[i]);
        worst = worse(worst, vec_dot(error, error));
        largest = fmax(largest, vec_dot(reference->force[i], reference->force[i]));
    }
    const Observables *a = &reference->observables, *b = &seen->observables;
    return (Deviation){.force = sqrt(worst / largest),
                       .energy = worst_over_largest(a->energy, b->energy, N_ENERGIES),
                       .virial = worst_over_largest(a->virial, b->virial, N_TENSOR)};
}
