/* The halo for bonded terms. */
#include "mpi/bonded_halo.h"

#include "base/memory.h"
#include "model/perturbed_pair_plan.h"
#include "model/perturbed_term_plan.h"

#include <stdlib.h>

/* Advances next[i] past each other atom of a term that atom i starts, and stores it there if there is an array. */
static void list_term(const int32_t *atoms, int arity, size_t *next, int32_t *partners)
{
    for (int k = 1; k < arity; k++, next[atoms[0]]++)
        if (partners)
            partners[next[atoms[0]]] = atoms[k];
}

static void list_partners(const Setup *setup, size_t *next, int32_t *partners)
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        const int arity = term_arity(kind);
        for (size_t t = 0; t < setup->bonded.terms[kind].n; t++)
            list_term(setup->bonded.terms[kind].atoms + t * (size_t)arity, arity, next, partners);
    }
    const PerturbedTermPlan *perturbed = setup->perturbed_terms;
    for (int32_t t = 0; perturbed && t < perturbed->n; t++)
        list_term(perturbed->terms[t].atoms, term_arity(perturbed->terms[t].kind), next, partners);
    /* The excluded pairs of perturbed atoms count at any distance. */
    const PerturbedTables *pairs = setup->perturbed_pairs ? &setup->perturbed_pairs->tables : NULL;
    for (int32_t p = 0; pairs && p < pairs->n_perturbed; p++)
        for (int64_t k = pairs->screened_start[p]; k < pairs->screened_start[p + 1]; k++)
            list_term((const int32_t[]){pairs->perturbed[p], pairs->screened[k]}, 2, next, partners);
}

BondedHalo bonded_halo_create(Ranks *ranks, const Setup *setup)
{
    const int32_t n_atoms = setup->system->n_atoms;
    size_t *start = NEW(size_t, n_atoms + 1);
    list_partners(setup, start + 1, NULL);
    for (int32_t i = 0; i < n_atoms; i++)
        start[i + 1] += start[i];
    int32_t *partners = NEW(int32_t, start[n_atoms]);
    list_partners(setup, start, partners); /* leaves the end of each atom's list */

    bool *is_kept = NEW(bool, n_atoms);
    size_t n = 0, k = 0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const size_t end = start[i];
        for (start[i] = n; k < end; k++) {
            const int32_t partner = partners[k];
            if (!is_kept[partner])
                partners[n++] = partner;
            is_kept[partner] = true;
        }
        for (size_t kept = start[i]; kept < n; kept++)
            is_kept[partners[kept]] = false;
    }
    start[n_atoms] = n;
    return (BondedHalo){.ranks = ranks,
                        .n_sent = NEW(int, ranks_count(ranks)),
                        .partners = {start, shrink(partners, n, sizeof *partners)},
                        .is_wanted = is_kept,
                        .n_wanted = NEW(int32_t, ranks_count(ranks))};
}

void bonded_halo_destroy(BondedHalo *halo)
{
    free(halo->n_sent);
    free(halo->partners.start);
    free(halo->partners.ids);
    free(halo->is_wanted);
    free(halo->wanted);
    free(halo->all_wanted);
    free(halo->n_wanted);
}

/* Fills halo->wanted and returns its length. */
static int32_t find_wanted(BondedHalo *halo, const Local *local)
{
    const LocalAtoms *atoms = &local->atoms;
    int32_t n = 0;
    for (int32_t i = 0; i < atoms->n_home; i++)
        for (size_t k = halo->partners.start[atoms->id[i]]; k < halo->partners.start[atoms->id[i] + 1]; k++) {
            const int32_t id = halo->partners.ids[k];
            if (local_find(local, id, atoms->n_home + atoms->n_halo) != NOT_HERE || halo->is_wanted[id])
                continue;
            halo->is_wanted[id] = true;
            RESERVE(halo->wanted, halo->wanted_capacity, n + 1);
            halo->wanted[n++] = id;
        }
    for (int32_t k = 0; k < n; k++)
        halo->is_wanted[halo->wanted[k]] = false;
    return n;
}

void bonded_halo_select(BondedHalo *halo, Local *local, Route *route)
{
    Ranks *ranks = halo->ranks;
    const int n_ranks = ranks_count(ranks);
    const int32_t n_wanted = find_wanted(halo, local);
    ranks_share(ranks, &n_wanted, sizeof n_wanted, halo->n_wanted);

    size_t stride = 0;
    for (int r = 0; r < n_ranks; r++)
        stride = MAX(stride, (size_t)halo->n_wanted[r]);
    RESERVE(halo->wanted, halo->wanted_capacity, stride);
    RESERVE(halo->all_wanted, halo->all_wanted_capacity, stride * (size_t)n_ranks);
    for (size_t k = (size_t)n_wanted; k < stride; k++)
        halo->wanted[k] = NOT_HERE;
    ranks_share(ranks, halo->wanted, stride * sizeof *halo->wanted, halo->all_wanted);

    for (int r = 0; r < n_ranks; r++) {
        const int32_t before = local->atoms.n_send;
        for (int32_t k = 0; k < halo->n_wanted[r]; k++) {
            const int32_t i = local_find(local, halo->all_wanted[(size_t)r * stride + (size_t)k], local->atoms.n_home);
            if (i != NOT_HERE)
                local_add_send(local, i);
        }
        halo->n_sent[r] = local->atoms.n_send - before;
    }
    route_add_legs(route, ranks, halo->n_sent);
}
