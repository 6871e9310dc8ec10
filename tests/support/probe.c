/* A model loaded on the back end that CTest names. */
#include "tests/support/probe.h"

#include "base/memory.h"
#include "tests/support/require.h"

#include <string.h>

static void copy_atoms(State *to, const Position *position, const Vec3 *velocity, size_t n_atoms)
{
    memcpy(to->position, position, n_atoms * sizeof *position);
    memcpy(to->velocity, velocity, n_atoms * sizeof *velocity);
}

static Status restart(Probe *probe, Error *err)
{
    probe->next_step = probe->state.step;
    return probe->rig.backend->set_state(probe->engine, &probe->state, err);
}

static Status load(Probe *p, Error *err)
{
    const Rig *rig = &p->rig;
    TRY(domain_create(&p->domain, rig->ranks, &p->setup, &p->state, rig->split, err));
    const EngineOptions options = {.n_threads = rig->n_threads,
                                   .time_stages = rig->time_stages,
                                   .reproducible = rig->reproducible,
                                   .memory = rig->split.memory};
    TRY(rig->backend->load(&p->engine, &p->setup, rig->ranks, p->domain, options, err));
    return restart(p, err);
}

static void unload(Probe *probe)
{
    probe->rig.backend->destroy(probe->engine);
    domain_destroy(probe->domain);
}

Status probe_try_open(Probe **probe, const Rig *rig, const Model *model, Error *err)
{
    const Input *input = &model->input;
    const size_t n = (size_t)input->system.n_atoms;
    Probe *p = *probe = NEW(Probe, 1);
    p->rig = *rig;
    p->snapshot = (Snapshot){.position = NEW(Position, n), .velocity = NEW(Vec3, n), .force = NEW(Vec3, n)};
    p->snapshot.memory.n_words = engine_memory_words(ranks_count(rig->ranks));
    p->snapshot.memory.words = NEW(uint32_t, p->snapshot.memory.n_words);
    p->state = input->state;
    p->state.position = NEW(Position, n);
    p->state.velocity = NEW(Vec3, n);
    copy_atoms(&p->state, input->state.position, input->state.velocity, n);

    const SetupOptions options = {
        .on_gpu = rig->backend != &cpu_backend, .tune_pme = rig->tune_pme, .n_ranks = ranks_count(rig->ranks)};
    TRY(setup_create(&p->setup, &input->system, &input->params, &p->state, options, &p->remarks, err));
    if (rig->list)
        p->setup.list = *rig->list;
    p->rig.split.on_gpu = options.on_gpu;
    return load(p, err);
}

Probe *probe_open(const Rig *rig, const Model *model)
{
    Probe *probe = NULL;
    Error err = {0};
    require(probe_try_open(&probe, rig, model, &err), &err);
    return probe;
}

void probe_close(Probe *probe)
{
    unload(probe);
    setup_destroy(&probe->setup);
    remarks_destroy(&probe->remarks);
    free(probe->state.position);
    free(probe->state.velocity);
    free(probe->snapshot.position);
    free(probe->snapshot.velocity);
    free(probe->snapshot.force);
    free(probe->snapshot.memory.words);
    free(probe);
}

void probe_restart(Probe *probe)
{
    Error err = {0};
    require(restart(probe, &err), &err);
}

void probe_resume(Probe *probe, const Snapshot *from)
{
    unload(probe);
    probe->rig.split.memory = from->memory;
    probe->state.step = from->step;
    probe->state.globals = from->globals;
    copy_atoms(&probe->state, from->position, from->velocity, (size_t)probe->setup.system->n_atoms);
    Error err = {0};
    require(load(probe, &err), &err);
}

Status probe_try_advance(Probe *probe, int64_t n_steps, int wants, Error *err)
{
    const size_t n = (size_t)probe->setup.system->n_atoms;
    Snapshot *snapshot = &probe->snapshot;
    probe->next_step += n_steps;
    const Block block = {.last_step = probe->next_step - 1, .wants = wants};
    TRY(probe->rig.backend->advance(probe->engine, block, snapshot, err));
    if (wants & WANT_ENERGIES)
        ranks_broadcast(probe->rig.ranks, &snapshot->observables, sizeof snapshot->observables);
    if (wants & WANT_RESUMPTION) {
        ranks_broadcast(probe->rig.ranks, &snapshot->globals, sizeof snapshot->globals);
        ranks_broadcast(probe->rig.ranks, snapshot->memory.words, snapshot->memory.n_words * sizeof(uint32_t));
    }
    if (wants & WANT_POSITIONS)
        ranks_broadcast(probe->rig.ranks, snapshot->position, n * sizeof(Position));
    if (wants & WANT_VELOCITIES)
        ranks_broadcast(probe->rig.ranks, snapshot->velocity, n * sizeof(Vec3));
    if (wants & WANT_FORCES)
        ranks_broadcast(probe->rig.ranks, snapshot->force, n * sizeof(Vec3));
    return OK;
}

const Snapshot *probe_advance(Probe *probe, int64_t n_steps, int wants)
{
    Error err = {0};
    require(probe_try_advance(probe, n_steps, wants, &err), &err);
    return &probe->snapshot;
}

const Snapshot *probe_evaluate(Probe *probe)
{
    probe_restart(probe);
    return probe_advance(probe, 1, WANT_ALL);
}

void probe_keep_snapshot(Probe *probe)
{
    const Snapshot *snapshot = &probe->snapshot;
    probe->state.step = snapshot->step;
    probe->state.globals.box = snapshot->box;
    copy_atoms(&probe->state, snapshot->position, snapshot->velocity, (size_t)probe->setup.system->n_atoms);
}

void probe_move_atom(Probe *probe, int32_t atom, Vec3 by_nm)
{
    const Lattice lattice = lattice_of(probe->state.globals.box);
    probe->state.position[atom] = position_moved(&lattice, probe->state.position[atom], by_nm);
}
