/* What the pull code takes from the first state, and does to it. */
#include "model/pull_start.h"

#include "base/memory.h"
#include "model/pull_host.h"
#include "model/pull_trouble.h"

/* Of half the box: how far a group may reach from its pbc atom before grompp wants more care taken. */
#define SMALL_GROUP 0.5

/* grompp's measure. The axes are those that the group is pulled along. */
static bool is_small_offset(Box b, int axes, Vec3 d)
{
    const bool x = axes & 1, y = axes & 2 || (x && b.bx != 0.0);
    const bool z = axes & 4 || (x && b.cx != 0.0) || (axes & 2 && b.cy != 0.0);
    const bool skewed = (x && (b.bx != 0.0 || b.cx != 0.0)) || (axes & 2 && b.cy != 0.0);
    const double reach = 0.5 * SMALL_GROUP;
    if (!skewed)
        return !(x && fabsf(d.x) > reach * b.ax) && !(y && fabsf(d.y) > reach * b.by) &&
               !(z && fabsf(d.z) > reach * b.cz);
    const double vectors_nm2 =
        x * b.ax * b.ax + y * (b.bx * b.bx + b.by * b.by) + z * (b.cx * b.cx + b.cy * b.cy + b.cz * b.cz);
    const Vec3 along = vec3(x ? d.x : 0.0f, y ? d.y : 0.0f, z ? d.z : 0.0f);
    return vec_dot(along, along) <= 0.25 * SMALL_GROUP * vectors_nm2;
}

static Status check_size(const Pull *pull, const PullHost *host, const PullMoment *now, int g, Origin mdp, Error *err)
{
    const PullGroup *group = &pull->groups[g];
    const PullView view = view_of(&host->work, now, g);
    if (view.weighing != WEIGH_BY_MASS || (group->names_pbc_atom && pull->follows_centres))
        return OK;
    const int axes = pulled_axes(&host->work, g, false);
    for (int32_t k = 0; k < group->n_atoms; k++) {
        if (is_small_offset(*now->box, axes,
                            nearest_separation(now->lattice, host->position[group->atoms[k]], view.anchor)))
            continue;
        error_cause(err, mdp,
                    "pull group %d reaches further than a quarter of the box from its pbc atom (%d), so its "
                    "centre could be taken from the wrong periodic images",
                    g, group->pbc_atom + 1);
        error_cure(err,
                   "name an atom near its centre in pull-group%d-pbcatom, and set pull-pbc-ref-prev-step-com = yes", g);
        return BAD_INPUT;
    }
    return OK;
}

static Status report(const Pull *pull, int32_t trouble, Origin origin, Error *err)
{
    if (!trouble)
        return OK;
    explain_pull_trouble(pull, trouble, "in the starting structure", origin, err);
    return BAD_INPUT;
}

/* The references choose the periodic images of cylinders and periodic directions, so they are set as grompp has them
 * at this point: a moving one is 0 unless it is a cylinder's. No reference is refused before it is complete. */
static void count_from_start(Pull *pull, PullPlan *plan, const PullHost *host, const PullMoment *now)
{
    PullCoordinate *planned = (PullCoordinate *)plan->work.coordinates;
    for (int c = 0; c < pull->n_coordinates; c++)
        if (planned[c].rate_per_ps != 0.0 && planned[c].geometry != PULL_CYLINDER)
            planned[c].reference = planned[c].rate_per_ps = 0.0;
    pull_host_evaluate(host, now, 0.0, &(PullTally){0});
    if (!pull->start_values)
        pull->start_values = NEW(double, pull->n_coordinates);
    for (int c = 0; c < pull->n_coordinates; c++) {
        PullCoordinate *given = &pull->coordinates[c];
        pull->start_values[c] = NO_START_VALUE;
        if (pull->counts_from_start && pull->counts_from_start[c]) {
            pull->start_values[c] = host->work.samples[c].value * (is_angular(given->geometry) ? 180.0 / PI : 1.0);
            given->reference += pull->start_values[c];
            pull->counts_from_start[c] = false;
        }
        planned[c].reference = given->reference;
        planned[c].rate_per_ps = given->rate_per_ps;
    }
}

Status pull_read_structure(System *system, const Params *params, const State *state, Origin mdp, Error *err)
{
    Pull *pull = system->pull;
    if (!pull)
        return OK;
    PullPlan *plan;
    Status status = pull_plan_bodies(&plan, system, params, state->globals.box, mdp, err);
    if (status == OK) {
        PullHost host = pull_host_create(plan, state);
        const Lattice lattice = lattice_of(state->globals.box);
        const PullMoment now = {&state->globals.box, &lattice, 0, pull_time_ps(params, params->first_step)};
        for (int g = 1; g < pull->n_groups && status == OK; g++)
            status = check_size(pull, &host, &now, g, mdp, err);
        if (status == OK) {
            count_from_start(pull, plan, &host, &now);
            status = report(pull, pull_host_evaluate(&host, &now, 0.0, &(PullTally){0}), mdp, err);
        }
        pull_host_destroy(&host);
    }
    pull_plan_destroy(plan);
    return status;
}

/* Shifts the positions; or the velocities, so that the place a step earlier is shifted. */
static int32_t constrain_at(const PullHost *host, const PullMoment *now, bool earlier)
{
    const PullWork *w = &host->work;
    const double lag_ps = earlier ? -w->dt_ps : 0.0;
    const PullGoal goal = {1.0, lag_ps, now->time_ps + lag_ps, w->shifts};
    const int32_t seen = pull_host_evaluate(host, now, 0.0, &(PullTally){0});
    const int32_t trouble = seen ? seen : meet_constraints(w, now, &goal);
    for (const HeldAtom *held = host->plan->held; held < host->plan->held + host->plan->n_held && !trouble; held++) {
        const Vec3 shift = levered(held, host->plan->levers, w->shifts);
        if (earlier)
            host->velocity[held->atom] = vec_add_scaled(host->velocity[held->atom], (float)(1.0 / lag_ps), shift);
        else
            host->position[held->atom] = position_moved(now->lattice, host->position[held->atom], shift);
    }
    return trouble;
}

Status pull_constrain_state(const Setup *setup, State *state, Error *err)
{
    if (!setup->pull || !setup->pull->has_constraints || setup->params->continuation)
        return OK;
    const Lattice lattice = lattice_of(state->globals.box);
    const PullMoment now = {&state->globals.box, &lattice, 0, pull_time_ps(setup->params, state->step)};
    int32_t trouble = 0;
    for (int earlier = 0; earlier < 2 && !trouble; earlier++) {
        PullHost host = pull_host_create(setup->pull, state); /* anew, since the groups may have come a long way */
        trouble = constrain_at(&host, &now, earlier);
        pull_host_destroy(&host);
    }
    return report(setup->system->pull, trouble, NO_ORIGIN, err);
}
