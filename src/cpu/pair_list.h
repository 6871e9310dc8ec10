/* For each cluster, the single images that may interact with any of its atoms. */
#pragma once
#include "cpu/force_buffers.h"

typedef struct Kernels Kernels;

/* For one partner, a bit for each atom of the cluster. */
typedef struct {
    uint16_t excluded; /* the pair has the exclusion term alone */
    uint16_t skipped;  /* the pair is counted elsewhere, or is an atom with itself */
} PairMask;
_Static_assert(MAX_CLUSTER_ATOMS <= 16, "a mask has 16 bits");

/* A cluster's partners stand in this order: those with a mask, the others with Lennard-Jones, the rest. Padding fills
 * the last vector. */
typedef struct {
    int32_t first;       /* in the chunk's entries */
    int32_t lj_end, end; /* counted from first */
} Partners;

typedef struct {
    Range slots;
    int32_t first_mask, n_masked; /* masks are padded with zeros to whole vectors */
    Partners outer, inner;
} ClusterList;

enum { CLUSTERS_A_CHUNK = 16 };

/* The lists of consecutive clusters, which one thread builds. */
typedef struct {
    int n_clusters;
    ClusterList clusters[CLUSTERS_A_CHUNK];
    int32_t *outer, *inner; /* entries: indices of images */
    PairMask *masks;
    int32_t n_entries, n_masks;
    int64_t cost;
    size_t outer_capacity, inner_capacity, mask_capacity;
} Chunk;

/* The paired images in the order of their cells, for the search. */
typedef struct {
    Cells cells;
    float *x, *y, *z;    /* nm; MAX_LANES more can be read */
    int32_t *last_image; /* the highest in each column */
    size_t capacity, column_capacity;
} Candidates;

typedef struct {
    PairMask *mask_of_slot;
    int32_t *found, *plain;
    size_t found_capacity, plain_capacity;
} SearchScratch;

/* The Lennard-Jones parameters by rows, with a column of zeros for the padding. */
typedef struct {
    int n_columns, stride; /* a row can be read as four whole vectors */
    float *c6, *c12;
    bool *has_any; /* of each type */
} LjRows;

typedef struct {
    int n_shares;
    int32_t *share_start; /* n_shares + 1, into chunks */
    Chunk *chunks;
    int32_t n_chunks;
    size_t chunk_capacity;
    Candidates candidates;
    SearchScratch *scratch; /* of each thread */
    LjRows lj;
} PairList;

void pair_list_create(PairList *list, const Setup *setup, int n_shares);
void pair_list_destroy(PairList *list);

/* Builds the outer list and deals it out to the shares. A prune must follow. */
void pair_list_search(PairList *list, const Kernels *kernels, const System *system, const Atoms *atoms,
                      const Images *images, float radius_nm);

/* Counted at the last search. */
int64_t pair_list_cost(const PairList *list);

/* Marks what each share's pairs will write to. */
void pair_list_claim(const PairList *list, ForceBuffers *buffers);

static inline int32_t in_whole_vectors(int32_t n)
{
    return (n + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* Each lane has an image of its own, or the subtractions of their zero forces would wait for each other. */
static inline void pad_entries(int32_t *entries, int32_t n, const Images *images)
{
    for (int32_t k = n; k < in_whole_vectors(n); k++)
        entries[k] = images->n + k % MAX_LANES;
}
