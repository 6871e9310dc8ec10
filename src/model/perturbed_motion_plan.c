#include "model/perturbed_motion_plan.h"

#include "base/disjoint_sets.h"
#include "model/atom_name.h"
#include "model/coupling_plan.h"
#include "model/perturbed_masses.h"

#include <stdlib.h>

/* Zeros unless it changes. */
static Blend length_of(const PerturbedMotionPlan *plan, int32_t i, int32_t j)
{
    const Constraint key = ascending_constraint(i, j, 0.0);
    const Constraint *found = bsearch(&key, plan->changing, plan->n_changing, sizeof key, constraints_by_atoms);
    return found ? (Blend){found->length_nm, found->change_nm} : (Blend){0.0, 0.0};
}

static Blend mass_of(const System *system, int32_t atom, float plain_u)
{
    const double *mass_u = changing_mass_of(system, atom);
    return mass_u ? (Blend){mass_u[0], mass_u[1] - mass_u[0]} : (Blend){plain_u, 0.0};
}

/* What to add dials to, and the table that is in hand. */
typedef struct {
    Dials *dials;
    DialledTable table;
    const void *start;
} Panel;

static void add_dial_of_two(Panel panel, const void *target, DialForm form, Blend value, Blend second)
{
    if (value.change == 0.0 && second.change == 0.0)
        return;
    Dials *dials = panel.dials;
    RESERVE(dials->items, dials->capacity, dials->n + 1);
    dials->items[dials->n++] =
        (Dial){panel.table, form, (size_t)((const char *)target - (const char *)panel.start), value, second};
}

static void add_dial(Panel panel, const void *target, DialForm form, Blend value)
{
    add_dial_of_two(panel, target, form, value, (Blend){0.0, 0.0});
}

/* Gives each group that changes a type of its own. */
static void add_group_dials(Setup *setup, PerturbedMotionPlan *plan)
{
    UpdateGroups *groups = &setup->groups;
    size_t capacity = (size_t)groups->n_types;
    for (int32_t g = 0; g < groups->n; g++) {
        RESERVE(groups->types, capacity, groups->n_types + 1);
        GroupType *own = &groups->types[groups->n_types];
        *own = groups->types[groups->type[g]];
        const int32_t *atoms = groups->atoms + groups->start[g];
        const Panel panel = {&plan->dials, TABLE_GROUP_TYPES, groups->types};
        const size_t n_before = plan->dials.n;
        for (int k = 0; k < own->n_atoms; k++) {
            const Blend mass = mass_of(setup->system, atoms[k], own->mass[k]);
            add_dial(panel, &own->mass[k], DIAL_MASS, mass);
            add_dial(panel, &own->inverse_mass[k], DIAL_INVERSE_MASS, mass);
            if (k > 0)
                add_dial(panel, &own->arm_nm2[k - 1], DIAL_SQUARED_LENGTH, length_of(plan, atoms[0], atoms[k]));
        }
        if (plan->dials.n > n_before)
            groups->type[g] = groups->n_types++;
    }
}

/* `all` has the arrays, whose atoms are the given table. */
static void add_span_dials(Dials *dials, const Setup *setup, DialledTable table, const Chains *all, ChainSpan span)
{
    const Panel of_atoms = {dials, table, all->atoms}, of_bonds = {dials, table + 1, all->bonds};
    const ChainAtom *atoms = all->atoms + span.first_atom;
    const int32_t *ids = all->ids + span.first_atom;
    for (int32_t a = 0; a < span.n_atoms; a++) {
        const Blend mass = mass_of(setup->system, ids[a], atoms[a].mass);
        add_dial(of_atoms, &atoms[a].mass, DIAL_MASS, mass);
        if (atoms[a].inverse_mass > 0.0f)
            add_dial(of_atoms, &atoms[a].inverse_mass, DIAL_INVERSE_MASS, mass);
    }
    for (const ChainBond *bond = all->bonds + span.first_bond, *end = bond + span.n_bonds; bond < end; bond++) {
        if (bond->weight == 0.0f)
            continue;
        Blend masses[2] = {{0.0, 0.0}, {0.0, 0.0}};
        for (int k = 0; k < 2; k++)
            if (atoms[bond->atoms[k]].inverse_mass > 0.0f)
                masses[k] = mass_of(setup->system, ids[bond->atoms[k]], atoms[bond->atoms[k]].mass);
        add_dial_of_two(of_bonds, &bond->weight, DIAL_BOND_WEIGHT, masses[0], masses[1]);
        add_dial(of_bonds, &bond->length_nm, DIAL_LENGTH,
                 length_of(setup->perturbed_motion, ids[bond->atoms[0]], ids[bond->atoms[1]]));
    }
}

static void add_chain_dials(Dials *dials, const Setup *setup, DialledTable table, const Chains *chains)
{
    for (int32_t c = 0; c < chains->n; c++)
        add_span_dials(dials, setup, table, chains, chains->spans[c]);
}

void add_patch_dials(Dials *dials, const Setup *setup, const ChainPatches *patches)
{
    const Chains all = {.ids = patches->ids, .atoms = patches->atoms, .bonds = patches->bonds};
    const int32_t size = patches->size;
    for (int32_t p = 0; p < patches->n; p++)
        add_span_dials(dials, setup, TABLE_PATCH_ATOMS, &all, (ChainSpan){p * size, size, p * size, size});
    for (int32_t s = 0; s < patches->n_seams; s++) {
        const Seam *seam = &patches->seams[s];
        add_dial((Panel){dials, TABLE_SEAMS, patches->seams}, &seam->length_nm, DIAL_LENGTH,
                 length_of(setup->perturbed_motion, patches->ids[seam->entries[0]], patches->ids[seam->entries[1]]));
    }
}

static void add_held_dials(const Setup *setup, Dials *dials)
{
    for (size_t c = 0; c < setup->system->n_constraints; c++) {
        const Constraint *given = &setup->system->constraints[c];
        add_dial((Panel){dials, TABLE_HELD_LENGTHS, setup->held}, &setup->held[c].length_nm, DIAL_LENGTH,
                 (Blend){given->length_nm, given->change_nm});
    }
}

static void add_drift_dials(const Setup *setup, Dials *dials)
{
    const Coupling *coupling = &setup->coupling;
    const Panel panel = {dials, TABLE_COUPLING, coupling};
    const DriftMasses a = weigh_drift_groups(setup, STATE_A), b = weigh_drift_groups(setup, STATE_B);
    for (int d = 0; d < coupling->n_drift_groups; d++) {
        add_dial(panel, &coupling->drift_inverse_mass[d], DIAL_INVERSE_TOTAL,
                 (Blend){a.total_u[d], b.total_u[d] - a.total_u[d]});
        for (int g = 0; g < coupling->n_thermostats; g++) {
            const Vec3 *share = &coupling->baths[g].drift_mass_u[d];
            const float *const axes[3] = {&share->x, &share->y, &share->z};
            for (int k = 0; k < 3; k++)
                add_dial(panel, axes[k], DIAL_MASS,
                         (Blend){a.share_u[g][d][k], b.share_u[g][d][k] - a.share_u[g][d][k]});
        }
    }
}

static void list_changing(const System *system, PerturbedMotionPlan *plan)
{
    plan->masses = NEW(ChangingMass, system->n_perturbed);
    for (size_t p = 0; p < system->n_perturbed; p++) {
        const PerturbedAtom *atom = &system->perturbed[p];
        if (atom->mass_u[0] != atom->mass_u[1])
            plan->masses[plan->n_masses++] = (ChangingMass){atom->atom, (float)(atom->mass_u[1] - atom->mass_u[0])};
    }
    plan->changing = NEW(Constraint, system->n_constraints);
    for (size_t c = 0; c < system->n_constraints; c++) {
        const Constraint *given = &system->constraints[c];
        if (given->change_nm == 0.0)
            continue;
        plan->changing[plan->n_changing] = ascending_constraint(given->atoms[0], given->atoms[1], given->length_nm);
        plan->changing[plan->n_changing++].change_nm = given->change_nm;
    }
    plan->changing = shrink(plan->changing, plan->n_changing, sizeof *plan->changing);
    qsort(plan->changing, plan->n_changing, sizeof *plan->changing, constraints_by_atoms);
}

static Status plan_gauged(const System *system, PerturbedMotionPlan *plan, Error *err)
{
    int32_t *sets = sets_create(system->n_atoms);
    for (size_t c = 0; c < system->n_constraints; c++)
        sets_join(sets, system->constraints[c].atoms[0], system->constraints[c].atoms[1]);
    for (size_t s = 0; s < system->n_settles; s++)
        for (int k = 1; k < WATER_SITE; k++)
            sets_join(sets, system->settles[s].oxygen, system->settles[s].oxygen + k);
    bool *is_gauged = NEW(bool, system->n_atoms);
    for (size_t c = 0; c < plan->n_changing; c++)
        is_gauged[sets_find(sets, plan->changing[c].atoms[0])] = true;
    for (int32_t id = 0; id < system->n_atoms; id++)
        is_gauged[id] = is_gauged[sets_find(sets, id)];
    const Status status = chains_of_atoms(&plan->gauged, system, is_gauged, err);
    free(is_gauged);
    free(sets);

    const Chains *gauged = &plan->gauged;
    plan->gauged_change_nm = NEW(float, gauged->n_bonds);
    for (int32_t c = 0; c < gauged->n; c++) {
        const ChainSpan span = gauged->spans[c];
        const int32_t *ids = gauged->ids + span.first_atom;
        for (int32_t b = span.first_bond; b < span.first_bond + span.n_bonds; b++)
            plan->gauged_change_nm[b] =
                (float)length_of(plan, ids[gauged->bonds[b].atoms[0]], ids[gauged->bonds[b].atoms[1]]).change;
    }
    return status;
}

static Status check_state_b(const System *system, Error *err)
{
    for (size_t p = 0; p < system->n_perturbed; p++) {
        const PerturbedAtom *atom = &system->perturbed[p];
        if (atom->mass_u[0] > 0.0 ? atom->mass_u[1] > 0.0 : atom->mass_u[1] == 0.0)
            continue;
        error_cause(err, NO_ORIGIN, "%s has a mass of %g in state A and of %g in state B",
                    atom_name(system, atom->atom).text, atom->mass_u[0], atom->mass_u[1]);
        error_cure(err, "give it a positive mass in both, or none in both if it is a virtual site");
        return BAD_INPUT;
    }
    for (size_t c = 0; c < system->n_constraints; c++) {
        const Constraint *given = &system->constraints[c];
        if (given->length_nm + given->change_nm > 0.0)
            continue;
        error_cause(err, NO_ORIGIN, "%s has a constraint whose length in state B is not positive",
                    atom_name(system, given->atoms[0]).text);
        error_cure(err, "give it a length, or leave the bond unconstrained");
        return BAD_INPUT;
    }
    return OK;
}

static bool motion_changes(const System *system)
{
    bool changes = false;
    for (size_t p = 0; p < system->n_perturbed; p++)
        changes |= system->perturbed[p].mass_u[STATE_A] != system->perturbed[p].mass_u[STATE_B];
    for (size_t c = 0; c < system->n_constraints; c++)
        changes |= system->constraints[c].change_nm != 0.0;
    return changes;
}

DialledTables tables_of_setup(const Setup *setup, const Chains *gauged, Coupling *coupling)
{
    return (DialledTables){{[TABLE_GROUP_TYPES] = setup->groups.types,
                            [TABLE_HELD_LENGTHS] = setup->held,
                            [TABLE_COUPLING] = coupling,
                            [TABLE_CHAIN_ATOMS] = setup->chains.atoms,
                            [TABLE_CHAIN_BONDS] = setup->chains.bonds,
                            [TABLE_GAUGED_ATOMS] = gauged->atoms,
                            [TABLE_GAUGED_BONDS] = gauged->bonds}};
}

void turn_dials(const Dials *dials, const DialledTables *tables, MotionLambdas lambdas)
{
    for (size_t d = 0; d < dials->n; d++)
        turn_dial(&dials->items[d], tables, lambdas);
}

void set_constraint_lengths(const Setup *setup, int64_t step, int n_back)
{
    const PerturbedMotionPlan *plan = setup->perturbed_motion;
    if (!plan || !plan->grows)
        return;
    const LambdaPath *path = &setup->params->alchemy.path;
    MotionLambdas lambdas = lambdas_of_move(path, step);
    const double now = lambda_at(path, LAMBDA_BONDED, step);
    lambdas.of_lengths = now - n_back * (lambdas.of_lengths - now);
    const DialledTables tables = tables_of_setup(setup, &plan->gauged, NULL);
    turn_dials(&plan->dials, &tables, lambdas);
}

Status perturbed_motion_plan(Setup *setup, int64_t step, Error *err)
{
    TRY(check_state_b(setup->system, err));
    if (!motion_changes(setup->system))
        return OK;
    const LambdaPath *path = &setup->params->alchemy.path;
    PerturbedMotionPlan *plan = setup->perturbed_motion = NEW(PerturbedMotionPlan, 1);
    plan->grows = path->per_step != 0.0 && !minimises(setup->params);
    list_changing(setup->system, plan);
    TRY(plan_gauged(setup->system, plan, err));
    add_group_dials(setup, plan);
    add_chain_dials(&plan->dials, setup, TABLE_CHAIN_ATOMS, &setup->chains);
    add_chain_dials(&plan->dials, setup, TABLE_GAUGED_ATOMS, &plan->gauged);
    add_held_dials(setup, &plan->dials);
    add_drift_dials(setup, &plan->dials);
    const DialledTables tables = tables_of_setup(setup, &plan->gauged, &setup->coupling);
    turn_dials(&plan->dials, &tables,
               (MotionLambdas){lambda_at(path, LAMBDA_MASS, step), lambda_at(path, LAMBDA_BONDED, step)});
    return OK;
}

void perturbed_motion_plan_destroy(PerturbedMotionPlan *plan)
{
    if (!plan)
        return;
    free(plan->dials.items);
    free(plan->masses);
    free(plan->changing);
    chains_destroy(&plan->gauged);
    free(plan->gauged_change_nm);
    free(plan);
}
