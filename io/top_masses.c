/* Moves mass to the lightest atoms. */
#include "io/top_masses.h"
#include "base/memory.h"

#include <stdlib.h>

typedef struct {
    int32_t n_bonds, partner;
    bool is_light;
} Binding;

static void bind(Binding *bindings, int32_t i, int32_t j)
{
    bindings[i].n_bonds++;
    bindings[j].n_bonds++;
    bindings[i].partner = j;
    bindings[j].partner = i;
}

/* Masses are compared in single precision, so that 3.024 is not below 3 times 1.008. */
static bool is_below(double mass_u, double floor_u)
{
    return (float)mass_u < (float)floor_u;
}

static Binding *bindings_of(const Molecule *molecule, double floor_u)
{
    Binding *bindings = NEW(Binding, molecule->n_atoms);
    const AtomPairs bonds = molecule_chemical_bonds(molecule, true);
    for (size_t b = 0; b < bonds.n; b++)
        bind(bindings, bonds.items[b].i, bonds.items[b].j);
    free(bonds.items);
    for (size_t i = 0; i < molecule->n_atoms; i++)
        bindings[i].is_light = molecule->atoms[i].mass_u > 0 && is_below(molecule->atoms[i].mass_u, floor_u);
    return bindings;
}

static Status check_one_state(const Molecule *molecule, const Binding *bindings, double floor_u, Origin origin,
                              Error *err)
{
    for (int32_t i = 0; i < (int32_t)molecule->n_atoms; i++) {
        const Atom *atom = &molecule->atoms[i],
                   *partner = &molecule->atoms[bindings[i].n_bonds == 1 ? bindings[i].partner : i];
        if (!is_below(fmin(atom->mass_u, atom->mass_b_u), floor_u) ||
            (atom->mass_b_u == atom->mass_u && partner->mass_b_u == partner->mass_u))
            continue;
        error_cause(
            err, origin,
            "atom %d (%s) of %s, at %s:%d, is light, but its mass or its partner's differs between states A and B",
            i + 1, molecule_atom_name(molecule, i), molecule->name, atom->origin.file, atom->origin.line);
        error_cure(err, "give both states the same masses, or remove mass-repartition-factor");
        return BAD_INPUT;
    }
    return OK;
}

static Status move_mass(Molecule *molecule, const Binding *bindings, double floor_u, Origin origin, size_t *n_unbound,
                        Error *err)
{
    TRY(check_one_state(molecule, bindings, floor_u, origin, err));
    for (int32_t i = 0; i < (int32_t)molecule->n_atoms; i++) {
        if (!bindings[i].is_light)
            continue;
        if (bindings[i].n_bonds == 0) {
            ++*n_unbound;
            continue;
        }
        Atom *light = &molecule->atoms[i], *partner = &molecule->atoms[bindings[i].partner];
        partner->mass_u -= floor_u - light->mass_u;
        partner->mass_b_u -= floor_u - light->mass_u;
        light->mass_u = light->mass_b_u = floor_u;
        if (bindings[i].n_bonds > 1 || is_below(partner->mass_u, floor_u)) {
            error_cause(err, origin, "atom %d (%s) of %s, at %s:%d, cannot be raised to a mass of %g, since %s", i + 1,
                        molecule_atom_name(molecule, i), molecule->name, light->origin.file, light->origin.line,
                        floor_u,
                        bindings[i].n_bonds > 1 ? "it has more than one bond" : "its partner would fall below that");
            error_cure(err, "lower mass-repartition-factor, to 1 if the topology's masses are repartitioned already");
            return BAD_INPUT;
        }
    }
    return OK;
}

Status repartition_masses(Molecule *molecules, size_t n_molecules, double factor, Origin factor_origin,
                          Remarks *remarks, Error *err)
{
    if (factor <= 1)
        return OK;
    double lightest_u = INFINITY;
    for (size_t m = 0; m < n_molecules; m++)
        for (size_t i = 0; i < molecules[m].n_atoms && molecules[m].n_copies > 0; i++)
            if (molecules[m].atoms[i].mass_u > 0)
                lightest_u = fmin(lightest_u, molecules[m].atoms[i].mass_u);
    const double floor_u = factor * lightest_u;
    size_t n_unbound = 0;
    for (size_t m = 0; m < n_molecules; m++) {
        if (molecules[m].n_copies == 0)
            continue;
        Binding *bindings = bindings_of(&molecules[m], floor_u);
        const Status status = move_mass(&molecules[m], bindings, floor_u, factor_origin, &n_unbound, err);
        free(bindings);
        TRY(status);
    }
    if (n_unbound > 0) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, factor_origin,
                    "%zu atoms of the molecule types stay below a mass of %g, since they have no bond", n_unbound,
                    floor_u);
        error_cure(warning, "check that the time step suits them, or lower mass-repartition-factor");
    }
    return OK;
}
