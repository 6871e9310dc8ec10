/* The bonded terms of a rank, with slots for their atoms. */
#pragma once
#include "cpu/force_buffers.h"

typedef struct {
    int32_t n;
    int32_t *slots; /* term_arity for each term */
    int32_t *row;
} LocalTerms;

typedef struct {
    LocalTerms of_kind[N_TERM_KINDS];
} Terms;

void terms_create(Terms *terms, const Bonded *bonded);
void terms_destroy(Terms *terms);

/* Takes those whose first atom is at home and whose others are present. */
void terms_select(Terms *terms, const Bonded *bonded, const Atoms *atoms, int64_t n_taken[N_TERM_KINDS]);

/* Marks what each share of each kind will write to. */
void terms_claim(const Terms *terms, ForceBuffers *buffers);
