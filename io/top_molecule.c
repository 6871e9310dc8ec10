/* One [ moleculetype ]. */
#include "io/top_molecule.h"
#include "base/memory.h"

#include <stdlib.h>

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
    if (molecule->unsupported.what)
        return;
    molecule->unsupported.what = what;
    molecule->unsupported.is_section = is_section;
    molecule->unsupported.origin = origin;
}

AtomPairs molecule_chemical_bonds(const Molecule *molecule)
{
    static const int kinds[] = {TERM_BOND, KIND_CONNECTION, KIND_CONSTRAINT};
    AtomPairs bonds = {0};
    for (size_t k = 0; k < COUNT(kinds); k++) {
        const Interactions *list = &molecule->lists[kinds[k]];
        for (size_t i = 0; i < list->n; i++)
            atom_pairs_add(&bonds, list->items[i].atoms[0], list->items[i].atoms[1]);
    }
    return bonds;
}

static AtomPair ascending(int32_t i, int32_t j)
{
    return (AtomPair){MIN(i, j), MAX(i, j)};
}

Dictionary molecule_rigid_pairs(const Molecule *molecule, bool with_settle)
{
    static const int kinds[] = {KIND_CONSTRAINT, KIND_DISTANCE_CONSTRAINT, KIND_SETTLE};
    Dictionary pairs = {0};
    for (size_t k = 0; k < COUNT(kinds) && (with_settle || kinds[k] != KIND_SETTLE); k++) {
        const Interactions *list = &molecule->lists[kinds[k]];
        const int arity = kind_arity(kinds[k]);
        for (size_t i = 0; i < list->n; i++)
            for (int a = 0; a < arity; a++) {
                const AtomPair pair = ascending(list->items[i].atoms[a], list->items[i].atoms[(a + 1) % arity]);
                dictionary_add(&pairs, &pair, sizeof pair);
            }
    }
    return pairs;
}

bool is_rigid_pair(const Dictionary *rigid_pairs, int32_t i, int32_t j)
{
    const AtomPair pair = ascending(i, j);
    return dictionary_find(rigid_pairs, &pair, sizeof pair) != ABSENT;
}

void molecule_destroy(Molecule *molecule)
{
    free(molecule->atoms);
    for (int kind = 0; kind < N_KINDS; kind++)
        free(molecule->lists[kind].items);
    free(molecule->stated_exclusions.items);
    free(molecule->exclusion_start);
    free(molecule->excluded);
    *molecule = (Molecule){0};
}
