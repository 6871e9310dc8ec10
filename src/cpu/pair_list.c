/* The search for the outer pair list. */
#include "cpu/pair_list.h"

#include "base/memory.h"
#include "cpu/kernels.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const float column_width_nm = 0.55f, cell_height_nm = 0.1f;

/* Loading a partner and storing its force take about as long as this many pairs. */
enum { COST_OF_AN_ENTRY = 3 };

static LjRows lj_rows_of(const Setup *setup)
{
    const int n = setup->system->n_lj_types, stride = MAX(n + 1, 4 * MAX_LANES);
    const LjRows rows = {n + 1, stride, NEW(float, (size_t)n *stride), NEW(float, (size_t)n *stride), NEW(bool, n)};
    for (size_t i = 0; i < (size_t)n; i++) {
        for (size_t j = 0; j < (size_t)n; j++) {
            const LennardJones lj = setup->lj[i * n + j];
            rows.c6[i * stride + j] = lj.c6;
            rows.c12[i * stride + j] = lj.c12;
            rows.has_any[i] |= lj.c6 != 0.0f || lj.c12 != 0.0f;
        }
    }
    return rows;
}

void pair_list_create(PairList *list, const Setup *setup, int n_shares)
{
    *list = (PairList){.n_shares = n_shares,
                       .share_start = NEW(int32_t, n_shares + 1),
                       .scratch = NEW(SearchScratch, n_shares),
                       .lj = lj_rows_of(setup)};
    for (int thread = 0; thread < n_shares; thread++)
        list->scratch[thread].mask_of_slot = NEW(PairMask, setup->system->n_atoms);
}

void pair_list_destroy(PairList *list)
{
    for (size_t k = 0; k < list->chunk_capacity; k++) {
        free(list->chunks[k].outer);
        free(list->chunks[k].inner);
        free(list->chunks[k].masks);
    }
    for (int thread = 0; thread < list->n_shares; thread++) {
        free(list->scratch[thread].mask_of_slot);
        free(list->scratch[thread].found);
        free(list->scratch[thread].plain);
    }
    cells_destroy(&list->candidates.cells);
    free(list->candidates.x);
    free(list->candidates.last_image);
    free(list->chunks);
    free(list->scratch);
    free(list->share_start);
    free(list->lj.c6);
    free(list->lj.c12);
    free(list->lj.has_any);
}

static void sort_candidates(Candidates *candidates, const Atoms *atoms, const Images *images)
{
    Cells *cells = &candidates->cells;
    cells_sort(cells, images->place_nm, images->n, column_width_nm, cell_height_nm);
    const size_t n_padded = (size_t)images->n + MAX_LANES;
    RESERVE(cells->order, cells->order_capacity, n_padded);
    RESERVE(candidates->x, candidates->capacity, 3 * n_padded);
    RESERVE(candidates->last_image, candidates->column_capacity, cells->nx * cells->ny);
    candidates->y = candidates->x + n_padded;
    candidates->z = candidates->y + n_padded;

    for (int column = 0; column < cells->nx * cells->ny; column++) {
        const int32_t *start = cells->start + (size_t)column * cells->nz;
        int32_t last = ABSENT;
        for (int32_t k = start[0]; k < start[cells->nz]; k++) {
            const int32_t image = cells->order[k];
            candidates->x[k] = images->place_nm[image].x;
            candidates->y[k] = images->place_nm[image].y;
            candidates->z[k] = images->place_nm[image].z;
            if (images->slot[image] >= atoms->n_paired)
                cells->order[k] = ABSENT; /* here for bonded terms alone */
            last = MAX(last, cells->order[k]);
        }
        candidates->last_image[column] = last;
    }
    for (size_t k = (size_t)images->n; k < n_padded; k++) {
        candidates->x[k] = candidates->y[k] = candidates->z[k] = 0.0f;
        cells->order[k] = ABSENT;
    }
}

/* Sets the bits of the cluster's exclusions, or clears them again. */
static void mark_exclusions(PairMask *mask_of_slot, const System *system, const Atoms *atoms, Range slots, bool on)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const int32_t id = atoms->id[slot];
        for (int64_t k = system->exclusion_start[id]; k < system->exclusion_start[id + 1]; k++) {
            const int32_t other = atoms->slot_of_id[system->excluded[k]];
            if (other != ABSENT)
                mask_of_slot[other].excluded = on ? mask_of_slot[other].excluded | 1U << (slot - slots.begin) : 0;
        }
    }
}

/* Appends scratch->found to the chunk, in the order of Partners. */
static void file_partners(Chunk *chunk, ClusterList *cluster, SearchScratch *scratch, int32_t n_found,
                          const Images *images, const bool *has_lj)
{
    RESERVE(chunk->outer, chunk->outer_capacity, chunk->n_entries + in_whole_vectors(n_found));
    RESERVE(chunk->masks, chunk->mask_capacity, chunk->n_masks + in_whole_vectors(n_found));
    RESERVE(scratch->plain, scratch->plain_capacity, n_found);
    int32_t *entries = chunk->outer + chunk->n_entries, *with_lj = scratch->found, *plain = scratch->plain;
    PairMask *masks = chunk->masks + chunk->n_masks;
    const Range slots = cluster->slots;

    int32_t n_masked = 0, n_lj = 0, n_plain = 0;
    for (int32_t k = 0; k < n_found; k++) {
        const int32_t image = scratch->found[k];
        PairMask mask = scratch->mask_of_slot[images->slot[image]];
        if (image < slots.end)
            mask.skipped = (uint16_t)(~0U << (image - slots.begin));
        if (mask.excluded | mask.skipped) {
            masks[n_masked] = mask;
            entries[n_masked++] = image;
            continue;
        }
        const bool lj = has_lj[images->lj_type[image]];
        with_lj[n_lj] = plain[n_plain] = image;
        n_lj += lj;
        n_plain += !lj;
    }
    memcpy(entries + n_masked, with_lj, (size_t)n_lj * sizeof *entries);
    memcpy(entries + n_masked + n_lj, plain, (size_t)n_plain * sizeof *entries);
    pad_entries(entries, n_found, images);
    memset(masks + n_masked, 0, (size_t)(in_whole_vectors(n_masked) - n_masked) * sizeof *masks);

    cluster->first_mask = chunk->n_masks;
    cluster->n_masked = n_masked;
    cluster->outer = (Partners){chunk->n_entries, n_masked + n_lj, n_found};
    chunk->n_entries += in_whole_vectors(n_found);
    chunk->n_masks += in_whole_vectors(n_masked);
    chunk->cost += (int64_t)n_found * (slots.end - slots.begin + COST_OF_AN_ENTRY);
    for (int32_t slot = slots.begin; slot < slots.end; slot++)
        chunk->cost += has_lj[images->lj_type[slot]] ? cluster->outer.lj_end / 2 : 0;
}

int64_t pair_list_cost(const PairList *list)
{
    int64_t total = 0;
    for (int32_t k = 0; k < list->n_chunks; k++)
        total += list->chunks[k].cost;
    return total;
}

static void deal_out_chunks(PairList *list)
{
    const int64_t total = pair_list_cost(list);
    int64_t dealt = 0;
    int32_t k = 0;
    for (int share = 0; share < list->n_shares; share++) {
        list->share_start[share] = k;
        while (k < list->n_chunks && dealt + list->chunks[k].cost / 2 < total * (share + 1) / list->n_shares)
            dealt += list->chunks[k++].cost;
    }
    list->share_start[list->n_shares] = list->n_chunks;
}

void pair_list_search(PairList *list, const Kernels *kernels, const System *system, const Atoms *atoms,
                      const Images *images, float radius_nm)
{
    sort_candidates(&list->candidates, atoms, images);
    const size_t n_old = list->chunk_capacity;
    list->n_chunks = (atoms->n_clusters + CLUSTERS_A_CHUNK - 1) / CLUSTERS_A_CHUNK;
    RESERVE(list->chunks, list->chunk_capacity, list->n_chunks);
    memset(list->chunks + n_old, 0, (list->chunk_capacity - n_old) * sizeof(Chunk));

    atomic_int next = 0;
    FOR_SHARES(share, list->n_shares, {
        SearchScratch *scratch = &list->scratch[share];
        for (int32_t k; (k = next++) < list->n_chunks;) {
            Chunk *chunk = &list->chunks[k];
            const int32_t *start = atoms->cluster_start + (size_t)k * CLUSTERS_A_CHUNK;
            chunk->n_clusters = MIN(CLUSTERS_A_CHUNK, atoms->n_clusters - k * CLUSTERS_A_CHUNK);
            chunk->cost = chunk->n_entries = chunk->n_masks = 0;
            for (int c = 0; c < chunk->n_clusters; c++) {
                const Range slots = chunk->clusters[c].slots = (Range){start[c], start[c + 1]};
                const int32_t n_found = kernels->find_partners(&list->candidates, images, slots, radius_nm, scratch);
                mark_exclusions(scratch->mask_of_slot, system, atoms, slots, true);
                file_partners(chunk, &chunk->clusters[c], scratch, n_found, images, list->lj.has_any);
                mark_exclusions(scratch->mask_of_slot, system, atoms, slots, false);
            }
            RESERVE(chunk->inner, chunk->inner_capacity, chunk->n_entries + MAX_LANES);
        }
    });
    deal_out_chunks(list);
}

/* A cluster's own atoms are among its partners. The first buffer is read whole, and needs no marks. */
void pair_list_claim(const PairList *list, ForceBuffers *buffers)
{
    FOR_SHARES(share, list->n_shares, {
        for (int32_t k = list->share_start[share]; share > 0 && k < list->share_start[share + 1]; k++)
            force_buffer_will_use(&buffers->of_share[share], list->chunks[k].outer, (size_t)list->chunks[k].n_entries);
    });
}
