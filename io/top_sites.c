/* What a molecule's virtual sites imply for the rest of it. */
#include "io/top_sites.h"
#include "base/memory.h"

#include <stdlib.h>

enum { N_PARENTS = 3 };

typedef struct {
    const int32_t **parents_of; /* for each atom; NULL unless it is a site */
    Dictionary rigid_pairs;     /* without SETTLE's, since grompp keeps the terms within such a water */
} Sites;

static bool is_among(int32_t atom, const int32_t *parents)
{
    return atom == parents[0] || atom == parents[1] || atom == parents[2];
}

/* If the atoms are only sites of one triangle and corners of it, its corners; otherwise NULL. */
static const int32_t *common_triangle(const Sites *sites, const int32_t *atoms, int n_atoms)
{
    const int32_t *triangle = NULL;
    for (int k = 0; k < n_atoms && !triangle; k++)
        triangle = sites->parents_of[atoms[k]];
    for (int k = 0; k < n_atoms && triangle; k++) {
        const int32_t *parents = sites->parents_of[atoms[k]];
        for (int p = 0; p < N_PARENTS; p++)
            if (!is_among(parents ? parents[p] : atoms[k], triangle))
                return NULL;
    }
    return triangle;
}

/* In a triangle's plane a dihedral is constant; a distance or an angle is so only if constraints fix the triangle. */
static bool is_constant(const Sites *sites, int kind, const int32_t *atoms)
{
    const int32_t *triangle = common_triangle(sites, atoms, kind_arity(kind));
    if (!triangle || kind == TERM_PROPER || kind == TERM_IMPROPER)
        return triangle != NULL;
    for (int p = 0; p < N_PARENTS; p++)
        if (!is_rigid_pair(&sites->rigid_pairs, triangle[p], triangle[(p + 1) % N_PARENTS]))
            return false;
    return true;
}

static void remove_constant_terms(Molecule *molecule, const Sites *sites)
{
    static const int kinds[] = {TERM_BOND,     TERM_ANGLE,      TERM_UREY_BRADLEY,       TERM_PROPER,
                                TERM_IMPROPER, KIND_CONSTRAINT, KIND_DISTANCE_CONSTRAINT};
    for (size_t k = 0; k < COUNT(kinds); k++) {
        Interactions *list = &molecule->lists[kinds[k]];
        size_t n_kept = 0;
        for (size_t i = 0; i < list->n; i++) {
            if (!is_constant(sites, kinds[k], list->items[i].atoms))
                list->items[n_kept++] = list->items[i];
            else if (kinds[k] == TERM_BOND || kinds[k] == KIND_CONSTRAINT)
                interactions_add(&molecule->lists[KIND_CONNECTION], list->items[i]);
        }
        list->n = n_kept;
    }
}

static Status index_sites(const Molecule *molecule, Sites *sites, Error *err)
{
    for (size_t i = 0; i < molecule->lists[KIND_SITE].n; i++) {
        const Interaction *site = &molecule->lists[KIND_SITE].items[i];
        if (sites->parents_of[site->atoms[0]]) {
            error_cause(err, site->origin, "virtual site %d of %s is constructed twice", site->atoms[0] + 1,
                        molecule->name);
            error_cure(err, "keep one of its lines");
            return BAD_INPUT;
        }
        sites->parents_of[site->atoms[0]] = site->atoms + 1;
    }
    return OK;
}

static Status check_no_site_is_constrained(const Molecule *molecule, const Sites *sites, Error *err)
{
    static const int kinds[] = {KIND_CONSTRAINT, KIND_DISTANCE_CONSTRAINT, KIND_SETTLE};
    for (size_t k = 0; k < COUNT(kinds); k++)
        for (size_t i = 0; i < molecule->lists[kinds[k]].n; i++) {
            const Interaction *constraint = &molecule->lists[kinds[k]].items[i];
            for (int a = 0; a < kind_arity(kinds[k]); a++)
                if (sites->parents_of[constraint->atoms[a]]) {
                    error_cause(err, constraint->origin, "atom %d of %s is a virtual site, which cannot be constrained",
                                constraint->atoms[a] + 1, molecule->name);
                    error_cure(err, "remove this line; a bond of function 5 keeps its exclusions");
                    return BAD_INPUT;
                }
        }
    return OK;
}

static Status check_masses(const Molecule *molecule, const ForceField *force_field, const Sites *sites, Error *err)
{
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        const Atom *atom = &molecule->atoms[i];
        const char *name = molecule_atom_name(molecule, (int32_t)i);
        const bool is_site = sites->parents_of[i] != NULL;
        if (!is_site && force_field->types[atom->type].particle == PARTICLE_SITE) {
            error_cause(err, atom->origin, "atom %zu (%s) of %s has the type of a virtual site, but no construction",
                        i + 1, name, molecule->name);
            error_cure(err, "construct it in [ virtual_sites3 ], or give it a type with the particle letter A");
            return BAD_INPUT;
        }
        if (is_site ? atom->mass_u != 0 : atom->mass_u <= 0) {
            error_cause(err, atom->origin, "%s %zu (%s) of %s has a mass of %g", is_site ? "virtual site" : "atom",
                        i + 1, name, molecule->name, atom->mass_u);
            error_cure(err, "give it %s in the eighth column", is_site ? "the mass 0" : "a positive mass");
            return BAD_INPUT;
        }
    }
    return OK;
}

static Status resolve(Molecule *molecule, const ForceField *force_field, Sites *sites, Error *err)
{
    TRY(index_sites(molecule, sites, err));
    remove_constant_terms(molecule, sites);
    TRY(check_no_site_is_constrained(molecule, sites, err));
    return check_masses(molecule, force_field, sites, err);
}

Status resolve_sites(Molecule *molecule, const ForceField *force_field, Error *err)
{
    Sites sites = {NEW(const int32_t *, molecule->n_atoms), molecule_rigid_pairs(molecule, false)};
    const Status status = resolve(molecule, force_field, &sites, err);
    free(sites.parents_of);
    dictionary_destroy(&sites.rigid_pairs);
    return status;
}
