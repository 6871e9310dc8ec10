/* The order of a step on the CPU. */
#include "model/step.h"
#include "base/memory.h"
#include "cpu/engine.h"
#include "cpu/perturbed_motion.h"
#include "cpu/pull.h"
#include "cpu/rescale.h"

#include <string.h>

/* Of the most violent atom among those that are held together with the one in this slot. */
static Fault fault_near(const Engine *e, int32_t failed_slot)
{
    const UpdateGroups *groups = &e->setup->groups;
    const Atoms *atoms = &e->atoms;
    Fault worst = NO_FAULT;
    for (int32_t g = 0; g < atoms->n_groups; g++) {
        const GroupType *type = &groups->types[atoms->group_type[g]];
        for (int32_t k = 0, slot = atoms->group_start[g]; k < type->n_atoms; k++, slot++) {
            if (groups->leader[atoms->id[slot]] != groups->leader[atoms->id[failed_slot]])
                continue;
            const uint32_t severity = severity_of_move((float)e->setup->params->dt_ps, inverse_mass_moved(type, k),
                                                       atoms->velocity[slot], atoms->force[slot]);
            worst = MAX(worst, fault_of(0, severity, atoms->id[slot]));
        }
    }
    return worst;
}

static Fault update(Engine *e, const Scene *scene, int work)
{
    const int n = e->n_shares;
    FOR_SHARES(share, n,
               e->failed_slot[share] = e->kernels->update(scene, share_of(e->atoms.n_groups, share, n),
                                                          work & STEP_SUMS ? &e->sums[share] : NULL));
    const int32_t failed_chain = cpu_chains_move(e->chains, scene, work & STEP_SUMS ? e->sums : NULL);
    Fault worst = failed_chain == ABSENT ? NO_FAULT : fault_near(e, failed_chain);
    for (int share = 0; share < n; share++)
        if (e->failed_slot[share] != ABSENT)
            worst = MAX(worst, fault_near(e, e->failed_slot[share]));
    const Fault pulled = cpu_pull_constrain(e, work);
    return worst ? worst : pulled;
}

static void join_sums(Engine *e, Sums *sums)
{
    const size_t n_used = (size_t)n_sums_used(&e->setup->coupling);
    double total[N_SUMS] = {0};
    cpu_add_shares(e, e->sums, sizeof(Sums), n_used, total);
    ranks_sum_doubles(e->ranks, total, n_used);
    memcpy(sums, total, sizeof total);
}

static Status couple(Engine *e, int work, Observables *seen, Error *err)
{
    const Coupling *coupling = &e->setup->coupling;
    const int n = e->n_shares;
    Sums sums = {0};
    Rescaling rescaling;
    if ((work & STEP_REMOVE_DRIFT) && coupling->removes_spin)
        atoms_add_moments(&e->atoms, e->setup, e->globals.box, e->sums);
    if (work & STEP_SUMS)
        join_sums(e, &sums);
    close_step(coupling, work, e->step, &sums, &e->globals, &rescaling, seen);
    const uint32_t severity = severity_of_closing(work, &e->globals, seen); /* the same on all ranks */
    if (severity)
        return cpu_check(e, fault_of(0, severity, 0), err);
    if (work & STEP_BAROSTAT)
        TRY(check_box_fits(e->setup, e->globals.box, e->step, err));
    if (rescales(coupling, work)) {
        FOR_SHARES(
            share, n,
            atoms_rescale(&e->atoms, e->setup, &rescaling, e->globals.box, share_of(e->atoms.n_groups, share, n)));
    }
    return OK;
}

static Drive prepare_drive(Engine *e, int work)
{
    const Coupling *coupling = &e->setup->coupling;
    e->noise.seed = coupling->seed;
    e->noise.step = e->step;
    for (int g = 0; g < coupling->n_thermostats && coupling->is_stochastic; g++)
        set_noise(coupling, g, e->step, &e->noise);
    return drive_of(coupling, work, coupling->roles, &e->globals, &e->noise);
}

/* The move with the plain forces, which a step of multiple time stepping shows, was only a trial. */
static Status update_again(Engine *e, const Scene *scene, int work, Error *err)
{
    trial_undo(&e->trial, &e->atoms, e->sums, e->n_shares);
    cpu_reweigh_forces(e, weights_of_step(e->setup->params, e->step));
    TRY(cpu_check(e, update(e, scene, work), err));
    trial_keep_virial(&e->trial, e->sums, e->n_shares);
    return OK;
}

/* What a snapshot shows of a step before its update. */
static void show_before_update(Engine *e, int wants, Snapshot *snapshot)
{
    if (wants & WANT_ENERGIES)
        cpu_energy_groups_sum(e);
    if (wants & WANT_POSITIONS)
        cpu_gather_for_user(e, e->atoms.position, sizeof(Position), snapshot->position);
    if (wants & WANT_VELOCITIES)
        cpu_gather_for_user(e, e->atoms.velocity, sizeof(Vec3), snapshot->velocity);
}

typedef struct {
    bool prune;
    int work, wants;
    int closing_work; /* a rehearsal leaves out the coupling */
} Take;

/* From the positions of this step, the halo's included, to those of the next. */
static Status take_step(Engine *e, Take take, Snapshot *snapshot, Error *err)
{
    const Setup *setup = e->setup;
    const int work = take.work, wants = take.wants;
    const bool in_parts = setup->params->mts_factor > 0 && (work & STEP_ENERGY || wants & WANT_FORCES);
    const ForcePass pass = {.prune = take.prune,
                            .energy = work & STEP_ENERGY,
                            .weights = in_parts ? PLAIN_WEIGHTS : weights_of_step(setup->params, e->step),
                            .measure = measure_of(setup->params, wants)};
    Scene scene = cpu_scene(e);
    scene.drive = prepare_drive(e, work);
    if (work & STEP_SUMS)
        memset(e->sums, 0, (size_t)e->n_shares * sizeof(Sums));
    if (pass.measure)
        memset(e->lambda_sums, 0, (size_t)e->n_shares * sizeof(LambdaSums));

    const Fault found = cpu_find_forces(e, pass);

    show_before_update(e, wants, snapshot);
    if (in_parts)
        trial_begin(&e->trial, &e->atoms, e->sums, e->n_shares);
    if (pass.measure)
        cpu_perturbed_motion_before_move(e);
    if (e->pull) /* its constraints are collective, so no rank may skip the update alone */
        TRY(cpu_check(e, found, err));
    TRY(cpu_check(e, found ? found : update(e, &scene, work), err));
    if (wants & WANT_FORCES)
        cpu_gather_for_user(e, e->atoms.force, sizeof(Vec3), snapshot->force);
    if (in_parts)
        TRY(update_again(e, &scene, work, err));
    if (pass.measure) {
        cpu_perturbed_motion_after_move(e);
        cpu_alchemy_report(e, snapshot);
    }

    if (wants & WANT_ENERGIES)
        e->sums[0].length_errors = atoms_length_errors(&e->atoms, setup, e->globals.box, e->n_shares);
    Observables unseen = {0};
    if (take.closing_work & STEP_CLOSES)
        TRY(couple(e, take.closing_work, wants & WANT_ENERGIES ? &snapshot->observables : &unseen, err));
    if (wants & WANT_ENERGIES)
        cpu_energy_groups_report(e, snapshot);
    cpu_sites_place(e->sites, &e->atoms, e->globals.box);
    cpu_end_stage(e, STAGE_UPDATE);
    return OK;
}

Status cpu_do_step(Engine *e, int wants, Snapshot *snapshot, Error *err)
{
    const ListWork list = list_work(&e->setup->list, e->step, e->last_search);
    if (list == LIST_SEARCH)
        TRY(cpu_search(e, err));
    else
        cpu_exchange_positions(e);

    const int own_work = setup_step_work(e->setup, e->step),
              work = own_work | (wants & WANT_ENERGIES ? STEP_ENERGY : 0);
    Take take = {.prune = list != LIST_KEEP, .work = work, .wants = wants, .closing_work = work};
    if (needs_rehearsal(e->reproducible, own_work, wants)) {
        trial_begin(&e->rehearsal, &e->atoms, e->sums, e->n_shares);
        take.work |= STEP_ENERGY;
        take.closing_work = STEP_ENERGY;
        TRY(take_step(e, take, snapshot, err));
        trial_undo(&e->rehearsal, &e->atoms, e->sums, e->n_shares);
        take = (Take){.work = own_work, .closing_work = own_work};
    }
    TRY(take_step(e, take, snapshot, err));
    e->step++;
    if (e->setup->params->alchemy.path.per_step != 0.0)
        cpu_alchemy_follow_step(e);
    return OK;
}
