/* The pull code's work in a step, in pieces that a back end may do side by side.
 *
 * Bodies are summed in chunks and their centres found: first the groups, then the cylinders, whose axes pass through
 * groups' centres. Coordinates turn centres into forces on them, which go back to the atoms. */
#pragma once
#include "physics/fault.h"
#include "physics/lambda.h"
#include "physics/pull_centre.h"
#include "physics/pull_geometry.h"

enum { CHUNK_MEMBERS = 512, NOT_AT_HOME = -1 };

/* The pull groups under their numbers, and after them a cylinder for each coordinate that has one. */
typedef struct {
    PullWeighing weighing;
    int32_t pbc_atom; /* or negative */
    int32_t first_chunk, n_chunks;
    int32_t first_use, n_uses;
    bool follows; /* its anchor is its centre in the last step, and not the pbc atom at the last search */
    bool is_held; /* by a constraint */
    Vec3 axis;
    double inverse_mass; /* for constraints; 0 if they cannot move it */
} PullBody;

typedef struct {
    int32_t body, first_member, n_members;
} PullChunk;

typedef struct {
    int32_t begin, end;
} PullRange;

/* Bodies, with the chunks that are summed for them. */
typedef struct {
    PullRange bodies, chunks;
} PullRound;

/* The arrays are all on the host, or all on a device. */
typedef struct {
    int32_t n_bodies, n_coordinates, n_members;
    PullRound groups, cylinders, held; /* the last has the bodies of the first, but the chunks of held ones alone */
    float inverse_radius_nm2;
    bool is_stochastic;
    double tolerance_nm, dt_ps;
    int64_t sample_interval;
    int32_t n_rows;

    const PullBody *bodies;
    const PullChunk *chunks;
    const PullMember *members;
    const PullCoordinate *coordinates; /* their groups are bodies */
    const int32_t *uses;               /* of bodies by coordinates: indices into `forces` */

    int32_t *slots;     /* of the members, or NOT_AT_HOME */
    double *pbc_places; /* three fractions for each body, in units of Position, so that ranks can add them up */
    Position *followed; /* for each body, in even and in odd steps; so a step can be done twice */
    double *sums;       /* N_PULL_SUMS for each body */
    PullCentre *centres;
    Vec3 *forces;           /* MAX_COORDINATE_GROUPS for each coordinate */
    PullSample *samples;    /* for each coordinate */
    PullSample *rows;       /* a ring of n_rows such sets */
    Dvec3 *shifts, *pushes; /* of each body by the constraints: nm, and nm/ps */
} PullWork;

typedef struct {
    const Box *box;
    const Lattice *lattice;
    int64_t step;
    double time_ps;
} PullMoment;

/* What coordinates add to Sums, and to dH/dlambda. */
typedef struct {
    float energy, slope;
    float virial[N_TENSOR], skew[N_TENSOR];
} PullTally;

/* For Fault's id. */
FORMULA int32_t trouble_id(int coordinate, int trouble)
{
    return trouble == PULL_SOUND ? 0 : coordinate * N_PULL_TROUBLES + trouble;
}

FORMULA Position *followed_centre(const PullWork *w, int body, int64_t step)
{
    return w->followed + (step & 1) * w->n_bodies + body;
}

/* After a search, on the rank that has it at home; the others leave zeros. */
FORMULA void note_pbc_place(const PullWork *w, int body, const Position *place)
{
    dvec_store(w->pbc_places + 3 * (size_t)body, place ? dvec3(place->a, place->b, place->c) : dvec3(0.0, 0.0, 0.0));
}

FORMULA Dvec3 place_in(const PullWork *w, const PullCoordinate *c, int k)
{
    return c->groups[k] == 0 ? dvec_load(c->origin_nm) : w->centres[c->groups[k]].place_nm;
}

FORMULA PullView view_of(const PullWork *w, const PullMoment *now, int b)
{
    const PullBody *body = &w->bodies[b];
    const double *pbc = w->pbc_places + 3 * (size_t)b;
    PullView view = {
        body->weighing, {(uint32_t)pbc[0], (uint32_t)pbc[1], (uint32_t)pbc[2]}, body->axis, w->inverse_radius_nm2};
    if (body->follows)
        view.anchor = *followed_centre(w, b, now->step);
    if (body->weighing == WEIGH_BY_CYLINDER) { /* where the reference would have its centre */
        const PullCoordinate *c = &w->coordinates[w->uses[body->first_use] / MAX_COORDINATE_GROUPS];
        double anchor_nm[3];
        dvec_store(anchor_nm, dvec_add_scaled(place_in(w, c, 1), -reference_at(c, now->time_ps), dvec_load(c->vector)));
        view.anchor = position_from_nm(*now->box, anchor_nm);
    }
    return view;
}

/* From the sums over all ranks. */
FORMULA void find_centre(const PullWork *w, const PullMoment *now, int body)
{
    const PullView view = view_of(w, now, body);
    const double *sums = w->sums + (size_t)body * N_PULL_SUMS;
    w->centres[body] = centre_of_sums(&view, now->box, sums);
    if (view.weighing == WEIGH_BY_MASS)
        *followed_centre(w, body, now->step + 1) =
            position_moved(now->lattice, view.anchor, dvec_rounded(dvec_load(sums + SUM_OFFSET)));
}

/* -1/2 f r^T, with GROMACS's order of the indices. */
FORMULA void tally_virial(PullTally *tally, Vec3 f, Vec3 r)
{
    tensor_add_outer(tally->virial, -0.5f, r, f);
    tensor_add_skew(tally->skew, -0.5f, f, r);
}

FORMULA void keep_sample(const PullWork *w, int64_t step, int coordinate)
{
    if (w->sample_interval > 0 && step % w->sample_interval == 0)
        w->rows[step / w->sample_interval % w->n_rows * w->n_coordinates + coordinate] = w->samples[coordinate];
}

/* Sets the coordinate's sample, and its forces on the centres. Returns a trouble_id. */
FORMULA int32_t evaluate_coordinate(const PullWork *w, const PullMoment *now, int index, double lambda,
                                    PullTally *tally)
{
    const PullCoordinate *c = &w->coordinates[index];
    PullSample *sample = &w->samples[index];
    const double reference = reference_at(c, now->time_ps);
    int trouble = reference_is_possible(c, reference) ? PULL_SOUND : PULL_BAD_REFERENCE;
    Dvec3 r[MAX_PULL_PAIRS] = {{0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}};
    UNROLL
    for (int pair = 0; pair < MAX_PULL_PAIRS; pair++) {
        const int first = 2 * pair, second = first + 1;
        if (first >= c->n_groups)
            break;
        const Dvec3 from = place_in(w, c, first), to = place_in(w, c, second);
        r[pair] = pull_separation(c, now->box, now->lattice, reference, from, to);
        dvec_store(sample->centres_nm[first], from);
        dvec_store(sample->centres_nm[second], to);
        dvec_store(sample->vectors_nm[pair], r[pair]);
        if (!trouble && !(w->centres[c->groups[first]].exists && w->centres[c->groups[second]].exists))
            trouble = PULL_NO_CENTRE;
    }
    const PullValue v = pull_value(c, r);
    const bool needs_direction = c->kind == PULL_CONSTRAINT || c->geometry == PULL_DIRECTION_RELATIVE;
    if (!trouble && needs_direction && dvec_dot(v.gradient[0], v.gradient[0]) == 0.0)
        trouble = PULL_NO_DIRECTION;

    const PullPotential potential = pull_potential(c, v.value, reference);
    const double k = between_states(c->k, c->k_b, lambda), force = k * potential.force;
    sample->value = v.value;
    sample->reference = reference;
    sample->force = force;
    tally->energy += (float)(k * potential.energy);
    tally->slope += (float)((c->k_b - c->k) * potential.energy);

    /* As in GROMACS, the virial leaves out what turns a relative direction or pushes a cylinder sideways. */
    const int n_virial_pairs = c->geometry == PULL_DIRECTION_PERIODIC ? 0
                               : is_angular(c->geometry)              ? MAX_PULL_PAIRS
                                                                      : 1;
    const Vec3 sway = w->centres[c->groups[0]].sway;
    Vec3 *on_centre = w->forces + (size_t)index * MAX_COORDINATE_GROUPS;
    UNROLL
    for (int pair = 0; pair < MAX_PULL_PAIRS; pair++) {
        if (2 * pair >= c->n_groups)
            break;
        const Vec3 f = dvec_rounded(dvec_scale(force, v.gradient[pair]));
        *on_centre++ = vec_scale(-1.0f, f);
        *on_centre++ = vec_add_scaled(f, (float)-force, sway);
        if (pair < n_virial_pairs)
            tally_virial(tally, f, dvec_rounded(r[pair]));
        if (!trouble && is_too_far(c, now->box, v.gradient[0], r[pair]))
            trouble = PULL_TOO_FAR + pair;
    }
    keep_sample(w, now->step, index);
    return trouble_id(index, trouble);
}

FORMULA Vec3 force_on_body(const PullWork *w, int b, float weight)
{
    const PullBody *body = &w->bodies[b];
    Vec3 force = vec3(0.0f, 0.0f, 0.0f);
    for (int32_t use = body->first_use; use < body->first_use + body->n_uses; use++)
        force = vec_add_scaled(force, weight, w->forces[w->uses[use]]);
    return force;
}
