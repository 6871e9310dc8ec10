/* The choice of a grid of domains. */
#include "mpi/tiling.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Thick enough to hide the grain of a liquid or a crystal. */
#define LAYER_NM 0.5
enum { MOST_LAYERS = 4096 };

/* Among grids that are about as good, the first is kept: it has the most cuts along a, as the PME slabs have. */
#define CLEARLY_LESS 0.98

/* The part of the box's height that atoms fill, which leaves out a vacuum. */
static double filled_height_nm(double height_nm, int d, int32_t n_atoms, const Position *position)
{
    const int n_layers = (int)fmax(1.0, fmin(height_nm / LAYER_NM, MOST_LAYERS));
    double *count = NEW(double, n_layers), squares = 0.0;
    for (int32_t i = 0; i < n_atoms; i++)
        count[part_along(position[i], d, n_layers)]++;
    for (int k = 0; k < n_layers; k++)
        squares += count[k] * count[k];
    free(count);
    return height_nm / n_layers * n_atoms * n_atoms / squares;
}

/* A cell with its surroundings, over the cell alone. */
static double volume_with_halo(const int n[3], const double heights_nm[3], double reach_nm)
{
    double ratio = 1.0;
    for (int d = 0; d < 3; d++)
        ratio *= fmin(n[d], 1.0 + 2.0 * reach_nm * n[d] / heights_nm[d]);
    return ratio;
}

static bool grants(const int n[3], const int wish[3])
{
    for (int d = 0; d < 3; d++)
        if (wish[d] != 0 && wish[d] != n[d])
            return false;
    return true;
}

Status tiling_choose(Tiling *tiling, int n_ranks, const int wish[3], const Setup *setup, const State *state, Error *err)
{
    double heights_nm[3], least = INFINITY;
    box_heights(state->globals.box, heights_nm);
    for (int d = 0; d < 3 && n_ranks > 1; d++)
        heights_nm[d] = filled_height_nm(heights_nm[d], d, setup->system->n_atoms, state->position);
    for (int a = n_ranks; a >= 1; a--)
        for (int b = n_ranks / a; b >= 1; b--) {
            const Tiling tried = {.n = {a, b, n_ranks / (a * b)}};
            const double cost = volume_with_halo(tried.n, heights_nm, setup->list.outer_nm);
            if (a * b * tried.n[2] == n_ranks && grants(tried.n, wish) && cost < CLEARLY_LESS * least) {
                least = cost;
                *tiling = tried;
            }
        }
    if (!isfinite(least)) {
        error_cause(err, NO_ORIGIN, "-dd %d %d %d does not give one domain to each of the %d rank%s", wish[0], wish[1],
                    wish[2], n_ranks, n_ranks == 1 ? "" : "s");
        error_cure(err, "make the product of the three numbers %d, or leave -dd out", n_ranks);
        return BAD_INPUT;
    }
    for (int d = 0; d < 3; d++)
        tiling->low[d] = NEW(uint32_t, tiling_count(tiling, d + 1));
    tiling_make_even(tiling);
    return OK;
}

void tiling_make_even(Tiling *tiling)
{
    for (int d = 0; d < 3; d++)
        for (int part = 0; part < tiling_count(tiling, d + 1); part++)
            tiling->low[d][part] = (uint32_t)(((uint64_t)(part % tiling->n[d]) << 32) / (uint64_t)tiling->n[d]);
}

void tiling_destroy(Tiling *tiling)
{
    for (int d = 0; d < 3; d++)
        free(tiling->low[d]);
}

static uint32_t centre_along(const Tiling *tiling, int rank, int dimension)
{
    const int part = rank / (tiling_count(tiling, 3) / tiling_count(tiling, dimension + 1));
    const uint32_t *low = &tiling->low[dimension][part];
    const uint32_t high = (part + 1) % tiling->n[dimension] == 0 ? UINT32_MAX : low[1];
    return low[0] + (high - low[0]) / 2;
}

Position tiling_centre(const Tiling *tiling, int rank)
{
    return (Position){centre_along(tiling, rank, 0), centre_along(tiling, rank, 1), centre_along(tiling, rank, 2)};
}

void tiling_remember(const Tiling *tiling, EngineMemory memory)
{
    uint32_t *cut = memory.words + MEMORY_CUTS;
    for (int d = 0; d < 3; d++) {
        memory.words[MEMORY_DOMAINS + d] = (uint32_t)tiling->n[d];
        for (int part = 0; part < tiling_count(tiling, d + 1); part++)
            *cut++ = tiling->low[d][part];
    }
}

bool tiling_recall_grid(EngineMemory memory, int wish[3])
{
    const uint32_t *words = memory.words + MEMORY_DOMAINS;
    if ((double)words[0] * words[1] * words[2] != memory.words[MEMORY_N_RANKS])
        return false;
    const int n[3] = {(int)words[0], (int)words[1], (int)words[2]};
    if (!grants(n, wish))
        return false;
    memcpy(wish, n, sizeof n);
    return true;
}

bool tiling_recall_cuts(Tiling *tiling, EngineMemory memory)
{
    if (memory.n_words == 0)
        return false;
    const uint32_t *cut = memory.words + MEMORY_CUTS;
    for (int d = 0; d < 3; d++)
        for (int part = 0; part < tiling_count(tiling, d + 1); part++, cut++) {
            if (part % tiling->n[d] == 0 ? *cut != 0 : *cut < cut[-1])
                return false;
            tiling->low[d][part] = *cut;
        }
    return true;
}
