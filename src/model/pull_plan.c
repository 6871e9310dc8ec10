/* The pull code as the back ends take it. */
#include "model/pull_plan.h"

#include "base/memory.h"
#include "model/perturbed_masses.h"

#include <stdlib.h>
#include <string.h>

/* Finer than this, rounding would keep several constraints from ever being met. */
#define FINEST_TOLERANCE_NM 1e-12

typedef struct {
    const System *system;
    const Params *params;
    const Pull *pull;
    Origin mdp;
    PullPlan *plan;
    PullBody *bodies;
    PullCoordinate *coordinates;
    PullMember *members;
    PullRange *members_of; /* each group */
} Planner;

/* Also of records that start with an id. */
static int compare_ids(const void *a, const void *b)
{
    const int32_t i = *(const int32_t *)a, j = *(const int32_t *)b;
    return (i > j) - (i < j);
}

/* Index groups mostly come in order, which qsort does not notice. */
static void sort_members(PullMember *members, int32_t n)
{
    for (int32_t k = 1; k < n; k++)
        if (members[k].atom < members[k - 1].atom) {
            qsort(members, (size_t)n, sizeof *members, compare_ids);
            return;
        }
}

static double mass_of(const System *system, const Params *params, int32_t atom)
{
    const double *both_u = changing_mass_of(system, atom);
    const double lambda = lambda_at(&params->alchemy.path, LAMBDA_MASS, params->first_step);
    return both_u ? between_states(both_u[0], both_u[1], lambda) : system->mass_u[atom];
}

static Status refuse(const Planner *p, const char *what, int number, const char *cause, const char *cure, Error *err)
{
    error_cause(err, p->mdp, "pull %s %d %s", what, number, cause);
    error_cure(err, "%s", cure);
    return BAD_INPUT;
}

/* Gives each cylinder a body, and each body its uses. */
static void list_uses(Planner *p)
{
    PullWork *w = &p->plan->work;
    for (PullCoordinate *c = p->coordinates; c < p->coordinates + w->n_coordinates; c++) {
        if (c->geometry == PULL_CYLINDER) {
            c->groups[0] = w->n_bodies++;
            p->bodies[c->groups[0]] = (PullBody){
                .weighing = WEIGH_BY_CYLINDER, .pbc_atom = NO_PBC_ATOM, .axis = dvec_rounded(dvec_load(c->vector))};
        }
        for (int k = 0; k < c->n_groups; k++) {
            p->bodies[c->groups[k]].n_uses++;
            p->bodies[c->groups[k]].is_held |= c->kind == PULL_CONSTRAINT;
        }
        p->plan->has_constraints |= c->kind == PULL_CONSTRAINT;
        p->plan->has_potentials |= c->kind != PULL_CONSTRAINT;
    }
    for (PullBody *body = p->bodies; body < p->bodies + w->n_bodies; body++) {
        body->first_use = p->plan->n_uses;
        p->plan->n_uses += body->n_uses;
        body->n_uses = 0;
    }
    int32_t *uses = NEW(int32_t, p->plan->n_uses);
    w->uses = uses;
    for (int c = 0; c < w->n_coordinates; c++)
        for (int k = 0; k < p->coordinates[c].n_groups; k++) {
            PullBody *body = &p->bodies[p->coordinates[c].groups[k]];
            uses[body->first_use + body->n_uses++] = c * MAX_COORDINATE_GROUPS + k;
        }
}

int pulled_axes(const PullWork *w, int b, bool by_constraints)
{
    const PullBody *body = &w->bodies[b];
    int axes = 0;
    for (int32_t use = body->first_use; use < body->first_use + body->n_uses; use++) {
        const PullCoordinate *c = &w->coordinates[w->uses[use] / MAX_COORDINATE_GROUPS];
        for (int d = 0; d < 3 && (!by_constraints || c->kind == PULL_CONSTRAINT); d++)
            axes |= c->uses_axis[d] << d;
    }
    return axes;
}

/* In the order of the atoms, each once. */
static Status list_members(Planner *p, int g, Error *err)
{
    const PullGroup *group = &p->pull->groups[g];
    PullBody *body = &p->bodies[g];
    PullMember *members = p->members + p->plan->work.n_members;
    const bool mass_matters = group->n_atoms > 1 || body->is_held;
    double total_u = 0.0;
    for (int32_t k = 0; k < group->n_atoms; k++) {
        if (mass_matters && p->params->alchemy.path.per_step != 0.0 && changing_mass_of(p->system, group->atoms[k]))
            return refuse(p, "group", g,
                          "has an atom whose mass changes with delta-lambda, which tarn does not support",
                          "give the group's atoms the same mass in both states", err);
        const double weighted_u =
            mass_of(p->system, p->params, group->atoms[k]) * (group->weights ? group->weights[k] : 1.0);
        members[k] = (PullMember){group->atoms[k], mass_matters ? (float)weighted_u : 1.0f};
        total_u += members[k].share;
    }
    if (total_u == 0.0)
        return refuse(p, "group", g, "has no mass, or none that has a weight", "add atoms with mass to it", err);
    sort_members(members, group->n_atoms);
    int32_t n = 0;
    for (int32_t k = 0; k < group->n_atoms; k++) {
        const PullMember member = {members[k].atom, (float)(members[k].share / total_u)};
        if (n > 0 && members[n - 1].atom == member.atom)
            members[n - 1].share += member.share;
        else if (member.share != 0.0f)
            members[n++] = member;
    }
    p->members_of[g] = (PullRange){p->plan->work.n_members, p->plan->work.n_members + n};
    p->plan->work.n_members += n;

    const int held_axes = pulled_axes(&p->plan->work, g, true);
    bool is_frozen = false;
    for (int32_t k = 0; k < n && body->is_held; k++) {
        body->inverse_mass += members[k].share * (members[k].share / mass_of(p->system, p->params, members[k].atom));
        is_frozen |= p->system->frozen && p->system->frozen[members[k].atom] & held_axes;
    }
    body->inverse_mass = is_frozen ? 0.0 : body->inverse_mass;
    return OK;
}

static Status choose_weighing(Planner *p, int g, Box box, Error *err)
{
    const PullGroup *group = &p->pull->groups[g];
    PullBody *body = &p->bodies[g];
    body->pbc_atom = group->n_atoms == 1 ? group->atoms[0] : group->pbc_atom;
    body->follows = p->pull->follows_centres && group->n_atoms > 1 && body->pbc_atom >= 0;
    if (body->pbc_atom >= 0 || body->n_uses == 0)
        return OK;
    const int axes = pulled_axes(&p->plan->work, g, false);
    body->weighing = WEIGH_BY_COSINE;
    body->axis = vec3(axes == 1, axes == 2, axes == 4);
    const char *cure = "name an atom near its centre as its pbcatom";
    const double *yielding = p->params->compressibilities_per_bar;
    const bool shears = p->params->nstpcouple > 0 && p->params->pressure_shape == PRESSURE_ANISOTROPIC;
    const bool x_skews = box.bx != 0.0 || box.cx != 0.0 || (shears && (yielding[XY] != 0.0 || yielding[XZ] != 0.0));
    const bool y_skews = box.cy != 0.0 || (shears && yielding[YZ] != 0.0);
    if ((axes == 1 && x_skews) || (axes == 2 && y_skews))
        return refuse(p, "group", g, "has cosine weighting along an axis in which the box is or may become skewed",
                      cure, err);
    if (body->is_held)
        return refuse(p, "group", g, "has cosine weighting, which tarn does not support in a constraint", cure, err);
    return OK;
}

static Status check_coordinate(const Planner *p, int index, Error *err)
{
    const PullCoordinate *c = &p->pull->coordinates[index];
    const char *cure = "make it an umbrella with a high force constant";
    if (c->kind != PULL_CONSTRAINT)
        return OK;
    if (minimises(p->params))
        return refuse(p, "coordinate", index + 1, "is a constraint, which tarn does not support in a minimisation",
                      cure, err);
    if (p->bodies[c->groups[0]].inverse_mass + p->bodies[c->groups[1]].inverse_mass == 0.0)
        return refuse(p, "coordinate", index + 1, "is a constraint between groups that are both frozen or fixed",
                      "free one of them", err);
    return OK;
}

static void cut_chunks(Planner *p)
{
    PullWork *w = &p->plan->work;
    const int n_groups = p->pull->n_groups;
    PullChunk *chunks = NULL;
    size_t capacity = 0;
    int32_t n = 0, ends[3];
    for (int turn = 0; turn < 3; ends[turn++] = n) /* held groups, the others, cylinders */
        for (int b = 0; b < w->n_bodies; b++) {
            PullBody *body = &p->bodies[b];
            if (body->n_uses == 0 || turn != (b >= n_groups ? 2 : !body->is_held))
                continue;
            const int g =
                b < n_groups ? b : p->pull->coordinates[w->uses[body->first_use] / MAX_COORDINATE_GROUPS].groups[0];
            const PullRange range = p->members_of[g];
            body->first_chunk = n;
            for (int32_t first = range.begin; first < range.end; first += CHUNK_MEMBERS, body->n_chunks++) {
                RESERVE(chunks, capacity, n + 1);
                chunks[n++] = (PullChunk){b, first, MIN(range.end - first, CHUNK_MEMBERS)};
            }
        }
    w->chunks = chunks;
    p->plan->n_chunks = n;
    w->held = (PullRound){{0, n_groups}, {0, ends[0]}};
    w->groups = (PullRound){{0, n_groups}, {0, ends[1]}};
    w->cylinders = (PullRound){{n_groups, w->n_bodies}, {ends[1], ends[2]}};
}

static Status fill_plan(Planner *p, Box box, Error *err)
{
    const Pull *pull = p->pull;
    list_uses(p);
    p->bodies[0].pbc_atom = NO_PBC_ATOM;
    for (int g = 1; g < pull->n_groups; g++) {
        TRY(list_members(p, g, err));
        TRY(choose_weighing(p, g, box, err));
    }
    for (int c = 0; c < pull->n_coordinates; c++)
        TRY(check_coordinate(p, c, err));
    cut_chunks(p);
    if (p->plan->n_chunks == 0)
        return refuse(p, "coordinate", 1, "has no atoms to pull", "name a group other than 0", err);
    return OK;
}

Status pull_plan_bodies(PullPlan **plan, const System *system, const Params *params, Box box, Origin mdp, Error *err)
{
    const Pull *pull = system->pull;
    size_t n_listed = 0;
    for (int g = 0; g < pull->n_groups; g++)
        n_listed += (size_t)pull->groups[g].n_atoms;
    Planner p = {system,
                 params,
                 pull,
                 mdp,
                 NEW(PullPlan, 1),
                 NEW(PullBody, pull->n_groups + pull->n_coordinates),
                 NEW(PullCoordinate, pull->n_coordinates),
                 NEW(PullMember, n_listed),
                 NEW(PullRange, pull->n_groups)};
    memcpy(p.coordinates, pull->coordinates, (size_t)pull->n_coordinates * sizeof *p.coordinates);
    *plan = p.plan;
    p.plan->work = (PullWork){.n_bodies = pull->n_groups,
                              .n_coordinates = pull->n_coordinates,
                              .inverse_radius_nm2 = (float)(1.0 / (pull->cylinder_nm * pull->cylinder_nm)),
                              .is_stochastic = params->integrator == INTEGRATOR_SD,
                              .tolerance_nm = fmax(pull->constraint_tolerance, FINEST_TOLERANCE_NM),
                              .dt_ps = params->dt_ps,
                              .sample_interval = minimises(params) ? 0 : pull_sample_interval(pull),
                              .n_rows = MAX_PULL_ROWS,
                              .bodies = p.bodies,
                              .members = p.members,
                              .coordinates = p.coordinates};
    const Status status = fill_plan(&p, box, err);
    free(p.members_of);
    return status;
}

typedef struct {
    int32_t atom;
    PullLever lever;
} Grip;

typedef struct {
    Grip *items;
    size_t n, capacity;
} Grips;

static int compare_grips(const void *a, const void *b)
{
    const int by_atom = compare_ids(a, b);
    return by_atom ? by_atom : compare_ids(&((const Grip *)a)->lever.body, &((const Grip *)b)->lever.body);
}

/* The site of a four-site water is not placed anew after the constraints, so it takes its part of its parents' shifts.
 */
static void add_grips(const Setup *setup, int32_t atom, PullLever lever, Grips *grips)
{
    const UpdateGroups *groups = &setup->groups;
    const int32_t g = groups->group_of_atom[atom], *atoms = groups->atoms + groups->start[g];
    const GroupType *type = &groups->types[groups->type[g]];
    RESERVE(grips->items, grips->capacity, grips->n + 2);
    grips->items[grips->n++] = (Grip){atom, lever};
    if (!has_site(type))
        return;
    const float a = type->water.site_a, b = type->water.site_b;
    lever.factor *= atom == atoms[0] ? 1.0f - a - b : atom == atoms[1] ? a : b;
    grips->items[grips->n++] = (Grip){atoms[WATER_SITE], lever};
}

static void list_held_atoms(const Setup *setup, PullPlan *plan)
{
    const PullWork *w = &plan->work;
    Grips grips = {0};
    for (const PullChunk *chunk = w->chunks; chunk < w->chunks + w->held.chunks.end; chunk++) {
        const double inverse_mass = w->bodies[chunk->body].inverse_mass;
        for (int32_t k = 0; k < chunk->n_members && inverse_mass > 0.0; k++) {
            const PullMember member = w->members[chunk->first_member + k];
            const double factor = member.share / (mass_of(setup->system, setup->params, member.atom) * inverse_mass);
            add_grips(setup, member.atom, (PullLever){chunk->body, (float)factor}, &grips);
        }
    }
    if (grips.n == 0)
        return;
    qsort(grips.items, grips.n, sizeof *grips.items, compare_grips);
    plan->held = NEW(HeldAtom, grips.n);
    plan->levers = NEW(PullLever, grips.n);
    for (const Grip *grip = grips.items; grip < grips.items + grips.n; grip++) {
        if (grip == grips.items || grip->atom != grip[-1].atom)
            plan->held[plan->n_held++] =
                (HeldAtom){grip->atom, plan->n_levers, 0, (float)mass_of(setup->system, setup->params, grip->atom),
                           setup->coupling.roles[setup->role[grip->atom]]};
        plan->held[plan->n_held - 1].n_levers++;
        plan->levers[plan->n_levers++] = grip->lever;
    }
    free(grips.items);
}

Status pull_plan(Setup *setup, Box box, Error *err)
{
    if (!setup->system->pull)
        return OK;
    TRY(pull_plan_bodies(&setup->pull, setup->system, setup->params, box, NO_ORIGIN, err));
    list_held_atoms(setup, setup->pull);
    return OK;
}

void pull_plan_destroy(PullPlan *plan)
{
    if (!plan)
        return;
    const PullWork *w = &plan->work;
    free((void *)w->bodies);
    free((void *)w->chunks);
    free((void *)w->members);
    free((void *)w->coordinates);
    free((void *)w->uses);
    free(plan->held);
    free(plan->levers);
    free(plan);
}
