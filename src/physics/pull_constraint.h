/* Pull constraints. After the update, whole groups are shifted along the old gradients, as by SHAKE (Ryckaert,
 * Ciccotti and Berendsen, J. Comput. Phys. 23, 327). */
#pragma once
#include "physics/pull_step.h"

enum { MAX_PULL_SWEEPS = 1000 };

/* An atom that constraints move. */
typedef struct {
    int32_t atom;
    int32_t first_lever, n_levers;
    float mass_u;
    AtomRole role;
} HeldAtom;

/* It takes this many times the shift of a body. */
typedef struct {
    int32_t body;
    float factor;
} PullLever;

/* One of the places to which a step would take the centres. */
typedef struct {
    double to_new, velocity_ps; /* old + to_new (new - old) + velocity_ps velocity */
    double time_ps;             /* of the references */
    Dvec3 *shifts;              /* the result */
} PullGoal;

FORMULA Dvec3 goal_place(const PullWork *w, const PullMoment *now, const PullGoal *goal, const PullCoordinate *c, int k)
{
    const int body = c->groups[k];
    const Dvec3 old = place_in(w, c, k);
    if (body == 0)
        return old;
    const PullView view = view_of(w, now, body);
    const double *sums = w->sums + (size_t)body * N_PULL_SUMS;
    double anchor_nm[3];
    position_to_nm(*now->box, view.anchor, anchor_nm);
    const Dvec3 moved =
        dvec_add_scaled(dvec_add_scaled(dvec_load(anchor_nm), -1.0, old), 1.0, dvec_load(sums + SUM_OFFSET));
    const Dvec3 free =
        dvec_add_scaled(dvec_add_scaled(old, goal->to_new, moved), goal->velocity_ps, dvec_load(sums + SUM_VELOCITY));
    return dvec_add_scaled(free, 1.0, goal->shifts[body]);
}

FORMULA Dvec3 held_direction(const PullCoordinate *c, const PullSample *old)
{
    return c->geometry == PULL_DISTANCE ? dvec_scale(1.0 / old->value, dvec_load(old->vectors_nm[0]))
                                        : dvec_load(c->vector);
}

/* Meets one constraint. Returns by how far it has parted the groups, or NaN if no shift would do. */
FORMULA double meet_constraint(const PullWork *w, const PullMoment *now, const PullGoal *goal, int index)
{
    const PullCoordinate *c = &w->coordinates[index];
    PullSample *sample = &w->samples[index];
    const double reference = sample->reference = reference_at(c, goal->time_ps);
    const Dvec3 direction = held_direction(c, sample);
    const Dvec3 d = pull_separation(c, now->box, now->lattice, reference, goal_place(w, now, goal, c, 0),
                                    goal_place(w, now, goal, c, 1));
    const double along = dvec_dot(d, direction), across_nm2 = dvec_dot(d, d) - along * along;
    const double parting =
        (c->geometry == PULL_DISTANCE ? sqrt(reference * reference - across_nm2) : reference) - along;
    const int from = c->groups[0], to = c->groups[1];
    const double moment = parting / (w->bodies[from].inverse_mass + w->bodies[to].inverse_mass);
    goal->shifts[from] = dvec_add_scaled(goal->shifts[from], -moment * w->bodies[from].inverse_mass, direction);
    goal->shifts[to] = dvec_add_scaled(goal->shifts[to], moment * w->bodies[to].inverse_mass, direction);
    sample->force += moment / (w->dt_ps * w->dt_ps);
    return parting;
}

FORMULA void clear_shifts(const PullWork *w, Dvec3 *shifts)
{
    for (int body = 0; body < w->n_bodies; body++)
        shifts[body] = dvec3(0.0, 0.0, 0.0);
}

/* Sets the goal's shifts, and the constraints' forces in their samples. Returns a trouble_id. */
FORMULA int32_t meet_constraints(const PullWork *w, const PullMoment *now, const PullGoal *goal)
{
    clear_shifts(w, goal->shifts);
    for (int sweep = 0, unmet = 0;; sweep++) {
        int n_held = 0, n_met = 0;
        for (int index = 0; index < w->n_coordinates; index++) {
            if (w->coordinates[index].kind != PULL_CONSTRAINT)
                continue;
            if (sweep == 0)
                w->samples[index].force = 0.0;
            const double parting = meet_constraint(w, now, goal, index);
            const bool possible = reference_is_possible(&w->coordinates[index], w->samples[index].reference);
            if (!possible || !isfinite(parting) || (sweep == MAX_PULL_SWEEPS && index == unmet)) {
                clear_shifts(w, goal->shifts);
                return trouble_id(index, possible ? PULL_UNMET : PULL_BAD_REFERENCE);
            }
            n_held++;
            if (fabs(parting) < w->tolerance_nm)
                n_met++;
            else if (sweep < MAX_PULL_SWEEPS)
                unmet = index;
        }
        if (n_held == 1 || n_met == n_held)
            return 0;
    }
}

/* From the sums after the update, sets PullWork.shifts and .pushes. Returns a trouble_id.
 *
 * Stochastic dynamics constrains twice. The first time gives the force, and is at the place that the step would reach
 * without its impulse; what the second adds to the shift acts in half a step. */
FORMULA int32_t constrain_bodies(const PullWork *w, const PullMoment *now, PullTally *tally)
{
    const double next_ps = now->time_ps + w->dt_ps;
    int32_t trouble = 0;
    NO_UNROLL
    for (int turn = 0; turn <= (int)w->is_stochastic && !trouble; turn++) {
        const PullGoal whole = {1.0, 0.0, next_ps, w->shifts}, before_impulse = {2.0, -w->dt_ps, next_ps, w->pushes};
        const PullGoal goal = turn ? before_impulse : whole;
        trouble = meet_constraints(w, now, &goal);
    }
    for (int body = 0; body < w->n_bodies; body++) {
        const Dvec3 whole = w->shifts[body], first = w->is_stochastic && !trouble ? w->pushes[body] : whole;
        w->pushes[body] = dvec_scale(1.0 / w->dt_ps, dvec_add_scaled(dvec_scale(2.0, whole), -1.0, first));
    }
    for (int index = 0; index < w->n_coordinates && !trouble; index++) {
        const PullCoordinate *c = &w->coordinates[index];
        const PullSample *sample = &w->samples[index];
        if (c->kind != PULL_CONSTRAINT)
            continue;
        const Vec3 direction = dvec_rounded(held_direction(c, sample));
        if (c->geometry != PULL_DIRECTION_PERIODIC)
            tensor_add_outer(tally->virial, (float)(-0.5 * sample->force * sample->value), direction, direction);
        keep_sample(w, now->step, index);
    }
    return trouble;
}

/* An atom's part of PullWork.shifts or .pushes. */
FORMULA Vec3 levered(const HeldAtom *atom, const PullLever *levers, const Dvec3 *of_body)
{
    Vec3 sum = vec3(0.0f, 0.0f, 0.0f);
    for (int32_t k = atom->first_lever; k < atom->first_lever + atom->n_levers; k++)
        sum = vec_add_scaled(sum, levers[k].factor, dvec_rounded(of_body[levers[k].body]));
    return sum;
}
