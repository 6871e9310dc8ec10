/* The mdp's couple-moltype. */
#include "io/top_decoupling.h"
#include "base/memory.h"
#include "io/top_exclusions.h"
#include "io/top_lennard_jones.h"

#include <string.h>
#include <strings.h>

enum { DECOUPLED_TYPE = 0 };

void add_decoupled_type(ForceField *force_field)
{
    static const char name[] = "(switched off)"; /* no column of a file holds a space */
    dictionary_add_name(&force_field->type_names, name);
    RESERVE(force_field->types, force_field->type_capacity, 1);
    force_field->types[DECOUPLED_TYPE] =
        (AtomType){.bonded_type = dictionary_add_name(&force_field->bonded_type_names, name)};
}

bool is_decoupled(const Molecule *molecule, const Decoupling *decoupling)
{
    const char *name = decoupling->molecule_type;
    return name && (strcasecmp(name, "system") == 0 || strcmp(name, molecule->name) == 0);
}

Atom decoupled_atom(Atom atom, const Decoupling *decoupling)
{
    atom.charge_e = decoupling->has_charges[STATE_A] ? atom.charge_e : 0;
    atom.charge_b_e = decoupling->has_charges[STATE_B] ? atom.charge_b_e : 0;
    atom.type = decoupling->has_lennard_jones[STATE_A] ? atom.type : DECOUPLED_TYPE;
    atom.type_b = decoupling->has_lennard_jones[STATE_B] ? atom.type_b : DECOUPLED_TYPE;
    return atom;
}

static Status check_has_one_state(const Molecule *molecule, Error *err)
{
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        const Atom *atom = &molecule->atoms[i];
        if (atom->charge_b_e == atom->charge_e && atom->type_b == atom->type)
            continue;
        error_cause(err, atom->origin,
                    "atom %zu of %s has a type or charge of its own in state B, which couple-moltype sets too", i + 1,
                    molecule->name);
        error_cure(err, "remove couple-moltype from the mdp, or the columns of state B from [ atoms ]");
        return BAD_INPUT;
    }
    return OK;
}

static void add_plain_pair(Molecule *molecule, const ForceField *force_field, int32_t i, int32_t j)
{
    const Atom *a = &molecule->atoms[i], *b = &molecule->atoms[j];
    TermValues values = lj_coefficients(force_field->rule, lj_of_types(force_field, a->type, b->type));
    values.value[2] = a->charge_e * b->charge_e;
    interactions_add(&molecule->lists[TERM_PLAIN_PAIR],
                     (Interaction){.atoms = {i, j}, .values = values, .values_b = values, .origin = a->origin});
    atom_pairs_add(&molecule->stated_exclusions, i, j);
}

static Status list_all_pairs(Molecule *molecule, const ForceField *force_field, Origin origin, Error *err)
{
    if (molecule->n_atoms > MAX_EXCLUSIONS_AN_ATOM + 1) {
        error_cause(err, origin, "%s has %zu atoms, and the limit for couple-intramol = no is %d", molecule->name,
                    molecule->n_atoms, MAX_EXCLUSIONS_AN_ATOM + 1);
        error_cure(err, "set couple-intramol = yes");
        return BAD_INPUT;
    }
    for (int32_t i = 0; (size_t)i < molecule->n_atoms; i++) {
        int64_t next = molecule->exclusion_start[i];
        for (int32_t j = 0; (size_t)j < molecule->n_atoms; j++)
            if (next < molecule->exclusion_start[i + 1] && molecule->excluded[next] == j)
                next++;
            else if (j > i)
                add_plain_pair(molecule, force_field, i, j);
    }
    return find_exclusions(molecule, err);
}

Status decouple(Molecule *molecule, const Decoupling *decoupling, const ForceField *force_field, Error *err)
{
    TRY(check_has_one_state(molecule, err));
    const Interactions *pairs = &molecule->lists[TERM_PAIR];
    for (size_t p = 0; p < pairs->n; p++) {
        pairs->items[p].values_b = pairs->items[p].values;
        pairs->items[p].follows_atoms = false;
    }
    if (!decoupling->is_intramolecular)
        TRY(list_all_pairs(molecule, force_field, decoupling->origin, err));
    for (size_t i = 0; i < molecule->n_atoms; i++)
        molecule->atoms[i] = decoupled_atom(molecule->atoms[i], decoupling);
    return OK;
}

Status check_decoupling(const Topology *topology, const Decoupling *decoupling, Error *err)
{
    for (size_t m = 0; m < topology->n_molecules; m++)
        if (topology->molecules[m].n_copies > 0 && is_decoupled(&topology->molecules[m], decoupling))
            return OK;
    error_cause(err, decoupling->origin, "the system has no molecule of type `%s` to couple",
                decoupling->molecule_type);
    error_cure(err, "name one type of [ molecules ], in the same case as its [ moleculetype ], or `system` for all");
    return BAD_INPUT;
}
