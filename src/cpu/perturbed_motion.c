/* Masses and constraints that differ between states A and B. */
#include "cpu/perturbed_motion.h"

#include "base/memory.h"
#include "model/perturbed_motion_plan.h"
#include "model/step.h"

#include <stdlib.h>
#include <string.h>

struct CpuPerturbedMotion {
    Chain room;
    Chains gauged;
    /* In slow growth, the engine works with a setup of its own, whose tables it may change. */
    const Setup *given;
    Setup setup;
    DialledTables tables;
};

static void *copy_of(const void *items, size_t n, size_t item_bytes)
{
    void *copy = allocate(n, item_bytes);
    return n > 0 ? memcpy(copy, items, n * item_bytes) : copy;
}

static void copy_chain_tables(Chains *chains)
{
    chains->atoms = copy_of(chains->atoms, (size_t)chains->n_atoms, sizeof *chains->atoms);
    chains->bonds = copy_of(chains->bonds, (size_t)chains->n_bonds, sizeof *chains->bonds);
}

void cpu_perturbed_motion_load(Engine *e)
{
    const PerturbedMotionPlan *plan = e->setup->perturbed_motion;
    if (!plan)
        return;
    struct CpuPerturbedMotion *own = e->perturbed_motion = NEW(struct CpuPerturbedMotion, 1);
    own->room = chain_room_create(&plan->gauged);
    own->gauged = plan->gauged;
    own->given = e->setup;
    if (!plan->grows)
        return;
    Setup *setup = &own->setup;
    *setup = *e->setup;
    setup->groups.types = copy_of(setup->groups.types, (size_t)setup->groups.n_types, sizeof(GroupType));
    setup->held = copy_of(setup->held, setup->system->n_constraints, sizeof(HeldLength));
    copy_chain_tables(&setup->chains);
    copy_chain_tables(&own->gauged);
    own->tables = tables_of_setup(setup, &own->gauged, &setup->coupling);
    e->setup = setup;
}

void cpu_perturbed_motion_follow(Engine *e)
{
    const PerturbedMotionPlan *plan = e->setup->perturbed_motion;
    if (plan && plan->grows)
        turn_dials(&plan->dials, &e->perturbed_motion->tables,
                   lambdas_of_move(&e->setup->params->alchemy.path, e->step));
}

static void add_kinetic_slope(Engine *e)
{
    const PerturbedMotionPlan *plan = e->setup->perturbed_motion;
    for (size_t m = 0; m < plan->n_masses; m++) {
        const int32_t slot = home_slot(&e->atoms, plan->masses[m].id);
        if (slot != ABSENT)
            e->lambda_sums[0].linear[LAMBDA_MASS] +=
                half_kinetic_slope(plan->masses[m].change_u, e->atoms.velocity[slot]);
    }
}

static void add_length_slope(Engine *e)
{
    const struct CpuPerturbedMotion *own = e->perturbed_motion;
    const Coupling *coupling = &e->setup->coupling;
    const Drive drive = drive_of(coupling, setup_step_work(e->setup, e->step), coupling->roles, &e->globals, NULL);
    const Lattice lattice = lattice_of(e->globals.box);
    const Team alone = {.size = 1};
    for (int32_t c = 0; c < own->gauged.n; c++) {
        const ChainSpan span = own->gauged.spans[c];
        const int32_t *ids = own->gauged.ids + span.first_atom;
        if (home_slot(&e->atoms, ids[0]) == ABSENT)
            continue;
        const Chain chain = chain_in_room(&alone, &own->gauged, span, &own->room);
        enter_own_atoms(&chain, &drive, &e->atoms, ids);
        e->lambda_sums[0].linear[LAMBDA_BONDED] += chain_length_slope(
            &alone, &chain, &drive, &lattice, e->setup->perturbed_motion->gauged_change_nm + span.first_bond);
    }
}

void cpu_perturbed_motion_before_move(Engine *e)
{
    if (!e->perturbed_motion)
        return;
    add_length_slope(e);
    add_kinetic_slope(e);
}

void cpu_perturbed_motion_after_move(Engine *e)
{
    if (e->perturbed_motion)
        add_kinetic_slope(e);
}

void cpu_perturbed_motion_destroy(Engine *e)
{
    struct CpuPerturbedMotion *own = e->perturbed_motion;
    if (!own)
        return;
    e->setup = own->given;
    for (DialledTable table = 0; table < N_DIALLED_TABLES; table++)
        if (table != TABLE_COUPLING)
            free(own->tables.start[table]);
    chain_room_destroy(&own->room);
    free(own);
}
