/* One [ moleculetype ]. */
#include "io/top_molecule.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool is_perturbed(const Atom *atom)
{
    return atom->type_b != atom->type || atom->lj_type_b != atom->lj_type || atom->charge_b_e != atom->charge_e ||
           atom->mass_b_u != atom->mass_u;
}

void interactions_add(Interactions *list, Interaction interaction)
{
    RESERVE(list->items, list->capacity, list->n + 1);
    list->items[list->n++] = interaction;
}

void atom_pairs_add(AtomPairs *pairs, int32_t i, int32_t j)
{
    RESERVE(pairs->items, pairs->capacity, pairs->n + 1);
    pairs->items[pairs->n++] = (AtomPair){i, j};
}

const char *molecule_atom_name(const Molecule *molecule, int32_t atom)
{
    return dictionary_name(molecule->labels, molecule->atoms[atom].label.name);
}

void molecule_mark_unsupported(Molecule *molecule, const char *what, bool is_section, Origin origin)
{
    for (size_t i = 0; i < molecule->n_unsupported; i++)
        if (strcmp(molecule->unsupported[i].what, what) == 0)
            return;
    RESERVE(molecule->unsupported, molecule->unsupported_capacity, molecule->n_unsupported + 1);
    molecule->unsupported[molecule->n_unsupported++] = (Unsupported){what, is_section, origin};
}

void report_unsupported(const Molecule *molecule, const char *noun, Remarks *remarks)
{
    if (molecule->nmr_restraints.file)
        error_cause(remarks_add(remarks, NOTE), molecule->nmr_restraints,
                    "the distance or orientation restraints of %s are left out, since the mdp does not turn them on",
                    molecule->name);
    for (size_t i = 0; i < molecule->n_unsupported; i++) {
        const Unsupported thing = molecule->unsupported[i];
        Error *problem = remarks_add(remarks, PROBLEM);
        error_cause(problem, thing.origin, "%s%s%s of %s%s is not supported", thing.is_section ? "[ " : "the ",
                    thing.what, thing.is_section ? " ]" : "", noun, molecule->name);
        error_cure(
            problem,
            "run this system with gmx mdrun, or do without it (if a `define` in the mdp turns it on, remove that)");
    }
}

AtomPairs molecule_chemical_bonds(const Molecule *molecule, bool with_settle)
{
    AtomPairs bonds = {0};
    for (int kind = 0; kind < N_KINDS; kind++) {
        const Interactions *list = &molecule->lists[kind];
        const int n_partners = kind == KIND_SETTLE ? 2 * with_settle : is_chemical_bond(kind);
        for (size_t i = 0; i < list->n; i++)
            for (int k = 1; k <= n_partners; k++)
                atom_pairs_add(&bonds, list->items[i].atoms[0], list->items[i].atoms[k]);
    }
    return bonds;
}

void molecule_destroy(Molecule *molecule)
{
    free(molecule->atoms);
    for (int kind = 0; kind < N_KINDS; kind++)
        free(molecule->lists[kind].items);
    free(molecule->stated_exclusions.items);
    free(molecule->exclusion_start);
    free(molecule->excluded);
    free(molecule->unsupported);
    *molecule = (Molecule){0};
}
