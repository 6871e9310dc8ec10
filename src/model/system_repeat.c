/* Makes a system several copies of itself. */
#include "base/memory.h"
#include "model/system.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Replaces `items`, which may be NULL, with room for one more than the copies. */
static void *repeated(void *items, size_t n, size_t item_bytes, size_t n_copies)
{
    if (!items)
        return NULL;
    char *copies = allocate(n_copies * n + 1, item_bytes);
    for (size_t copy = 0; copy < n_copies; copy++)
        memcpy(copies + copy * n * item_bytes, items, n * item_bytes);
    free(items);
    return copies;
}
#define REPEAT(items, n) ((items) = repeated(items, (size_t)(n), sizeof *(items), (size_t)n_copies))

/* The same, for items that start with n_ids ids of atoms. */
static void *renumbered(void *items, size_t n, size_t item_bytes, size_t n_copies, int n_ids, int32_t n_atoms)
{
    char *copies = repeated(items, n, item_bytes, n_copies);
    for (size_t k = n; k < n_copies * n; k++)
        for (int i = 0; i < n_ids; i++)
            ((int32_t *)(copies + k * item_bytes))[i] += (int32_t)(k / n) * n_atoms;
    return copies;
}
#define RENUMBER(items, n, n_ids, n_atoms) \
    ((items) = renumbered(items, (size_t)(n), sizeof *(items), (size_t)n_copies, n_ids, n_atoms))

static void repeat_atoms(System *s, int32_t n_copies)
{
    const int32_t n = s->n_atoms;
    REPEAT(s->charge_e, n);
    REPEAT(s->mass_u, n);
    REPEAT(s->lj_type, n);
    REPEAT(s->labels, n);
    REPEAT(s->thermostat, n);
    REPEAT(s->drift_group, n);
    REPEAT(s->energy_group, n);
    REPEAT(s->frozen, n);
    REPEAT(s->not_compressed, n);
    RENUMBER(s->perturbed, s->n_perturbed, 1, n);
    s->n_perturbed *= (size_t)n_copies;
    const int64_t n_excluded = s->exclusion_start[n];
    RENUMBER(s->excluded, n_excluded, 1, n);
    REPEAT(s->exclusion_start, n);
    for (int32_t i = n; i <= n_copies * n; i++)
        s->exclusion_start[i] += i / n * n_excluded;
    RENUMBER(s->molecule_start, s->n_molecules, 1, n);
    REPEAT(s->lists_restraints, s->n_molecules);
    s->n_molecules *= n_copies;
    s->molecule_start[s->n_molecules] = n_copies * n;
}

static void repeat_interactions(System *s, int32_t n_copies)
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        TermList *terms = &s->terms[kind];
        RENUMBER(terms->atoms, terms->n * (size_t)term_arity(kind), 1, s->n_atoms);
        REPEAT(terms->values, terms->n);
        REPEAT(terms->values_b, terms->n);
        terms->n *= (size_t)n_copies;
    }
    RENUMBER(s->constraints, s->n_constraints, 2, s->n_atoms);
    RENUMBER(s->settles, s->n_settles, 1, s->n_atoms);
    RENUMBER(s->sites, s->n_sites, 1 + (int)COUNT(s->sites->parents), s->n_atoms);
    RENUMBER(s->bonds, s->n_bonds, 2, s->n_atoms);
    s->n_bonds *= (size_t)n_copies;
    s->n_constraints *= (size_t)n_copies;
    s->n_settles *= (size_t)n_copies;
    s->n_sites *= (size_t)n_copies;
}

void system_repeat(System *system, int32_t n_copies)
{
    assert(!system->reference_nm && !system->pull);
    repeat_atoms(system, n_copies);
    repeat_interactions(system, n_copies);
    system->n_atoms *= n_copies;
}
