/* Which atoms a rank reads for bonded terms alone. It asks for them by name, so a bond may have any length. */
#pragma once
#include "mpi/local.h"
#include "mpi/route.h"

typedef struct {
    Ranks *ranks;
    int *n_sent; /* to each rank */
    TermPartners partners;
    bool *is_wanted; /* for every atom; all false between calls */
    int32_t *wanted, *all_wanted, *n_wanted;
    size_t wanted_capacity, all_wanted_capacity;
} BondedHalo;

BondedHalo bonded_halo_create(Ranks *ranks, const Setup *setup);
void bonded_halo_destroy(BondedHalo *halo);

/* Once the pair halo is in: appends to LocalAtoms.send the home atoms that others still lack, and their legs to the
 * route. Collective. */
void bonded_halo_select(BondedHalo *halo, Local *local, Route *route);
