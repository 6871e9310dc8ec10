/* The kernels of the bonded terms. Each warp takes terms of one kind. */
#pragma once
#include "atoms.h"

typedef struct {
    uint32_t first_warp, n;
    size_t stride;
    int32_t *columns; /* a column of slots for each atom of the term, then one of rows in the pool */
} LocalTerms;

typedef struct {
    LocalTerms terms[N_TERM_KINDS]; /* n counts the system's */
    const int32_t *ids[N_TERM_KINDS], *rows[N_TERM_KINDS];
    const int32_t *slot_of_id;
    int32_t n_home;
    uint32_t *n_taken; /* of each kind; zero before */
} AssignArgs;

EXPORTED const Kernel assign_terms_kernel;

typedef struct {
    LocalTerms terms[N_TERM_KINDS];
    const float *pool;
    const Geometry *geometry;
    Slots slots;
    Sums *sums;
} BondedArgs;

EXPORTED const Kernel bonded_kernels[2]; /* without and with energy */
