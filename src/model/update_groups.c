#include "model/update_groups.h"

#include "base/disjoint_sets.h"
#include "base/distinct.h"
#include "base/memory.h"
#include "model/atom_name.h"
#include "model/perturbed_masses.h"
#include "physics/star.h"

#include <stdlib.h>

/* An atom's part in its group. It starts as zeros: the lone centre of a star. These are the peak of a rank's memory. */
typedef struct {
    const Settle *settle;     /* of a water's three atoms */
    uint32_t links[MAX_ARMS]; /* indices into System.constraints or System.sites */
    int n_constraints;
    int n_in_set;      /* of the lowest atom of a connected set: the set's entries in System.constraints */
    bool set_is_chain; /* likewise */
    bool follows;      /* it is not atom 0 */
    uint8_t n_links;   /* of atom 0: its constraints, or its water's virtual site */
    uint8_t shape;     /* a GroupShape */
} Role;

static Status refuse(const System *system, int32_t atom, const char *what, const char *cure, Error *err)
{
    error_cause(err, NO_ORIGIN, "%s %s", atom_name(system, atom).text, what);
    error_cure(err, "%s", cure);
    return BAD_INPUT;
}

static Status join_settles(const System *system, Role *roles, int32_t *sets, Error *err)
{
    for (size_t s = 0; s < system->n_settles; s++) {
        const Settle *settle = &system->settles[s];
        const int32_t oxygen = settle->oxygen;
        if (!(settle->hh_nm > 0.0 && settle->hh_nm < 2.0 * settle->oh_nm))
            return refuse(system, oxygen, "has distances in [ settles ] that make no triangle",
                          "give the O-H distance and then the H-H distance, which is less than twice the first", err);
        for (int32_t atom = oxygen; atom < oxygen + WATER_SITE; atom++) {
            if (roles[atom].settle)
                return refuse(system, atom, "belongs to two lines of [ settles ]", "keep one line for each water", err);
            roles[atom].settle = settle;
            sets_join(sets, oxygen, atom);
        }
    }
    return OK;
}

static Status join_constraints(const System *system, Role *roles, int32_t *sets, Error *err)
{
    for (size_t c = 0; c < system->n_constraints; c++) {
        const int32_t i = system->constraints[c].atoms[0], j = system->constraints[c].atoms[1];
        if (!(system->constraints[c].length_nm > 0.0))
            return refuse(system, i, "has a constraint whose length is not positive",
                          "give it a length, or leave the bond unconstrained", err);
        if (i == j)
            return refuse(system, i, "is constrained to itself", "name two different atoms", err);
        roles[i].n_constraints++;
        roles[j].n_constraints++;
        sets_join(sets, i, j);
    }
    return OK;
}

/* Whether the closed forms for a star or a water cannot move this atom. */
static bool needs_chain(const System *system, const Role *roles, int32_t atom, int n_in_set)
{
    const Settle *settle = roles[atom].settle;
    if (!settle)
        return n_in_set > MAX_ARMS;
    return n_in_set > 0 || changing_mass_of(system, atom) ||
           (float)system->mass_u[settle->oxygen + 1] != (float)system->mass_u[settle->oxygen + 2];
}

static void find_chains(const System *system, Role *roles, int32_t *sets)
{
    for (size_t c = 0; c < system->n_constraints; c++) {
        const int32_t i = system->constraints[c].atoms[0], j = system->constraints[c].atoms[1];
        Role *set = &roles[sets_find(sets, i)];
        set->n_in_set++;
        set->set_is_chain |= roles[i].n_constraints > 1 && roles[j].n_constraints > 1;
    }
    for (int32_t atom = 0; atom < system->n_atoms; atom++) {
        Role *set = &roles[sets_find(sets, atom)];
        set->set_is_chain |= needs_chain(system, roles, atom, set->n_in_set);
    }
    for (int32_t atom = 0; atom < system->n_atoms; atom++) {
        Role *role = &roles[atom];
        role->shape = roles[sets_find(sets, atom)].set_is_chain ? GROUP_CHAINED
                      : role->settle                            ? GROUP_WATER
                                                                : GROUP_STAR;
        role->follows = role->shape == GROUP_WATER && atom != role->settle->oxygen;
    }
}

static void assign_arms(const System *system, Role *roles)
{
    for (size_t c = 0; c < system->n_constraints; c++) {
        const int32_t i = system->constraints[c].atoms[0], j = system->constraints[c].atoms[1];
        if (roles[i].shape != GROUP_STAR)
            continue;
        const bool i_is_centre = roles[i].n_constraints != roles[j].n_constraints
                                     ? roles[i].n_constraints > 1
                                     : system->mass_u[i] >= system->mass_u[j];
        Role *centre = &roles[i_is_centre ? i : j];
        centre->links[centre->n_links++] = (uint32_t)c;
        roles[i_is_centre ? j : i].follows = true;
    }
}

/* The oxygen of the water that has room for the site as its fourth atom, or NULL. */
static Role *water_of_site(const VirtualSite *site, Role *roles)
{
    const Role *first = &roles[site->parents[0]];
    if (site->kind != SITE_3 || first->shape != GROUP_WATER || roles[site->parents[1]].settle != first->settle ||
        roles[site->parents[2]].settle != first->settle)
        return NULL;
    Role *oxygen = &roles[first->settle->oxygen];
    return oxygen->n_links == 0 ? oxygen : NULL;
}

static Status assign_sites(const System *system, Role *roles, int32_t *sets, Error *err)
{
    for (size_t s = 0; s < system->n_sites; s++) {
        const VirtualSite *site = &system->sites[s];
        Role *role = &roles[site->site], *oxygen = water_of_site(site, roles);
        if (role->settle || role->n_constraints > 0)
            return refuse(system, site->site, "is a virtual site, but has a constraint",
                          "remove the constraint, or the bond that the mdp turns into one", err);
        const bool goes_on = s > 0 && site->kind == SITE_N && site[-1].kind == SITE_N && site[-1].site == site->site;
        if (role->shape == GROUP_SITE && !goes_on)
            return refuse(system, site->site, "is constructed twice as a virtual site", "keep one of its lines", err);
        role->shape = GROUP_SITE;
        if (oxygen) {
            oxygen->links[oxygen->n_links++] = (uint32_t)s;
            role->follows = true;
        }
        for (int k = 0; k < count_parents(site->kind); k++)
            sets_join(sets, site->site, site->parents[k]);
    }
    return OK;
}

/* A lone atom of any shape is a star without arms. */
static void describe_star(const System *system, const Role *role, GroupType *type, int32_t *atoms)
{
    type->n_atoms = 1 + role->n_links;
    for (int k = 0; k < role->n_links; k++) {
        const Constraint *arm = &system->constraints[role->links[k]];
        atoms[k + 1] = arm->atoms[arm->atoms[0] == atoms[0]];
        type->arm_nm2[k] = (float)(arm->length_nm * arm->length_nm);
    }
}

static void describe_water(const System *system, const Role *role, GroupType *type, int32_t *atoms)
{
    type->n_atoms = WATER_SITE + role->n_links;
    atoms[1] = atoms[0] + 1;
    atoms[2] = atoms[0] + 2;
    const double oh = role->settle->oh_nm, hh = role->settle->hh_nm;
    type->water.axis_nm2 = (float)(oh * oh - 0.25 * hh * hh);
    type->water.span_nm2 = (float)(hh * hh);
    weigh_water(&type->water, system->mass_u[atoms[0]], system->mass_u[atoms[1]]);
    if (!has_site(type))
        return;
    const VirtualSite *site = &system->sites[role->links[0]];
    double weight[WATER_SITE] = {0};
    weight[site->parents[0] - atoms[0]] += 1.0 - site->a - site->b;
    weight[site->parents[1] - atoms[0]] += site->a;
    weight[site->parents[2] - atoms[0]] += site->b;
    type->water.site_a = (float)weight[1];
    type->water.site_b = (float)weight[2];
    atoms[WATER_SITE] = site->site;
}

static Status set_masses(const System *system, const int32_t *atoms, GroupType *type, Error *err)
{
    for (int k = 0; k < type->n_atoms; k++) {
        const double mass_u = system->mass_u[atoms[k]];
        const bool is_site = type->shape == GROUP_SITE || (has_site(type) && k == WATER_SITE);
        if (is_site && mass_u != 0.0)
            return refuse(system, atoms[k], "is a virtual site, but has a mass", "set its mass to 0", err);
        if (!is_site && !(mass_u > 0.0))
            return refuse(system, atoms[k], "has no positive mass, and is no virtual site", "give it a mass", err);
        type->mass[k] = (float)mass_u;
        type->inverse_mass[k] = is_site ? 0.0f : (float)(1.0 / mass_u);
    }
    return OK;
}

static Status list_groups(const System *system, const Role *roles, Distinct *types, UpdateGroups *groups, Error *err)
{
    for (int32_t first = 0; first < system->n_atoms; first++) {
        if (roles[first].follows)
            continue;
        const int32_t g = groups->n++;
        int32_t *atoms = groups->atoms + groups->start[g];
        atoms[0] = first;
        GroupType type = {.shape = roles[first].shape};
        (type.shape == GROUP_WATER ? describe_water : describe_star)(system, &roles[first], &type, atoms);
        TRY(set_masses(system, atoms, &type, err));
        groups->type[g] = (int32_t)(distinct_add(types, &type, sizeof type) / sizeof type);
        groups->start[g + 1] = groups->start[g] + type.n_atoms;
        for (int k = 0; k < type.n_atoms; k++)
            groups->group_of_atom[atoms[k]] = g;
    }
    return OK;
}

static bool may_lead(const Role *role)
{
    return !role->follows && role->shape != GROUP_SITE;
}

/* The leader of a set is atom 0 of its middle group, virtual sites aside. */
static void choose_leaders(UpdateGroups *groups, int32_t n_atoms, const Role *roles, int32_t *sets)
{
    int32_t *to_pass = NEW(int32_t, n_atoms);
    for (int32_t atom = 0; atom < n_atoms; atom++) {
        to_pass[sets_find(sets, atom)] += may_lead(&roles[atom]);
        groups->leader[atom] = atom;
    }
    for (int32_t atom = 0; atom < n_atoms; atom++) {
        const int32_t set = sets_find(sets, atom);
        if (may_lead(&roles[atom]) && to_pass[set] > 0) {
            groups->leader[set] = atom;
            to_pass[set] -= 2;
        }
    }
    for (int32_t atom = 0; atom < n_atoms; atom++)
        groups->leader[atom] = groups->leader[sets_find(sets, atom)];
    free(to_pass);
}

static Status fill(const System *system, Role *roles, int32_t *sets, Distinct *types, UpdateGroups *groups, Error *err)
{
    TRY(join_settles(system, roles, sets, err));
    TRY(join_constraints(system, roles, sets, err));
    find_chains(system, roles, sets);
    assign_arms(system, roles);
    TRY(assign_sites(system, roles, sets, err));
    choose_leaders(groups, system->n_atoms, roles, sets);
    return list_groups(system, roles, types, groups, err);
}

Status update_groups_create(UpdateGroups *groups, const System *system, Error *err)
{
    groups->start = NEW(int32_t, system->n_atoms + 1);
    groups->atoms = NEW(int32_t, system->n_atoms);
    groups->type = NEW(int32_t, system->n_atoms);
    groups->group_of_atom = NEW(int32_t, system->n_atoms);
    groups->leader = NEW(int32_t, system->n_atoms);
    Role *roles = NEW(Role, system->n_atoms);
    Distinct types = {0};
    int32_t *sets = sets_create(system->n_atoms);
    const Status status = fill(system, roles, sets, &types, groups, err);
    groups->types = types.bytes;
    groups->n_types = (int32_t)types.n_records;
    distinct_finish(&types);
    free(sets);
    free(roles);
    return status;
}

void update_groups_destroy(UpdateGroups *groups)
{
    free(groups->start);
    free(groups->atoms);
    free(groups->type);
    free(groups->group_of_atom);
    free(groups->leader);
    free(groups->types);
}
