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

/* A rank takes a term whose first atom is at home and whose others are present. */
static inline bool term_takes_slots(const Atoms *atoms, const int32_t *ids, int arity, int32_t *slots)
{
    bool taken = atoms->slot_of_id[ids[0]] < atoms->n_home;
    for (int k = 0; taken && k < arity; k++) {
        slots[k] = atoms->slot_of_id[ids[k]];
        taken = slots[k] != ABSENT;
    }
    return taken;
}

void terms_select(Terms *terms, const Bonded *bonded, const Atoms *atoms, int64_t n_taken[N_TERM_KINDS]);

/* Marks what each share of each kind will write to. */
void terms_claim(const Terms *terms, ForceBuffers *buffers);
