/* Gives a model the atoms that a run of it ends with. */
#pragma once
#include "tests/support/probe.h"

#include <string.h>

static inline void run_and_keep(const Rig *rig, Model *model, int n_steps)
{
    const size_t n = (size_t)model->input.system.n_atoms;
    Probe *probe = probe_open(rig, model);
    const Snapshot *seen = probe_advance(probe, n_steps, WANT_ALL);
    memcpy(model->input.state.position, seen->position, n * sizeof(Position));
    memcpy(model->input.state.velocity, seen->velocity, n * sizeof(Vec3));
    probe_close(probe);
}
