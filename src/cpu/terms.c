/* Chooses the bonded terms of a rank. */
#include "cpu/terms.h"

#include "base/memory.h"

#include <stdlib.h>

void terms_create(Terms *terms, const Bonded *bonded)
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        const size_t n = bonded->terms[kind].n;
        terms->of_kind[kind] = (LocalTerms){.slots = NEW(int32_t, n * term_arity(kind)), .row = NEW(int32_t, n)};
    }
}

void terms_destroy(Terms *terms)
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        free(terms->of_kind[kind].slots);
        free(terms->of_kind[kind].row);
    }
}

void terms_select(Terms *terms, const Bonded *bonded, const Atoms *atoms, int64_t n_taken[N_TERM_KINDS])
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        LocalTerms *local = &terms->of_kind[kind];
        const size_t arity = (size_t)term_arity(kind);
        local->n = 0;
        for (size_t t = 0; t < bonded->terms[kind].n; t++) {
            const int32_t *ids = bonded->terms[kind].atoms + t * arity;
            int32_t *slots = local->slots + (size_t)local->n * arity;
            if (term_takes_slots(atoms, ids, (int)arity, slots))
                local->row[local->n++] = bonded->terms[kind].row[t];
        }
        n_taken[kind] = local->n;
    }
}

void terms_claim(const Terms *terms, ForceBuffers *buffers)
{
    FOR_SHARES(share, buffers->n, {
        for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
            const Range mine = share_of(terms->of_kind[kind].n, share, buffers->n);
            const size_t arity = (size_t)term_arity(kind);
            force_buffer_will_use(&buffers->of_share[share], terms->of_kind[kind].slots + arity * mine.begin,
                                  arity * (mine.end - mine.begin));
        }
    });
}
