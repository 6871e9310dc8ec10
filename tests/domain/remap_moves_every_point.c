/* With all ranks played by one process: random periodic bricks add up in the slabs, and get those sums back. */
#include "base/memory.h"
#include "mpi/mesh_split.h"
#include "tests/support/expect.h"
#include "tests/support/model.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RANKS = 9, MOST_SIZE = 9, MOST_POINTS = MOST_SIZE * MOST_SIZE * MOST_SIZE, N_TRIALS = 300 };

typedef struct {
    GridBox box;
    int values[MOST_POINTS];
} Part;

static int random_below(Model *dice, int n)
{
    return (int)(n * model_random(dice));
}

/* The k-th point of a box with this origin and extent, as an index into a dense array of `size` that wraps. */
static size_t point_of(const int origin[3], const int extent[3], size_t k, const int size[3])
{
    const int a = (int)k / (extent[1] * extent[2]), b = (int)k / extent[2] % extent[1], c = (int)k % extent[2];
    const int at[3] = {(origin[0] + a) % size[0], (origin[1] + b) % size[1], (origin[2] + c) % size[2]};
    return ((size_t)at[0] * (size_t)size[1] + (size_t)at[1]) * (size_t)size[2] + (size_t)at[2];
}

/* Packs the blocks into the buffer, or else adds them from it. */
static void move_blocks(const GridBlock *blocks, int n, Part *part, int *buffer, bool pack)
{
    for (const GridBlock *block = blocks; block < blocks + n; block++) {
        for (int d = 0; d < 3; d++)
            EXPECT(block->origin[d] >= 0 && block->origin[d] + block->extent[d] <= part->box.extent[d], "it wraps");
        for (size_t k = 0; k < points_in(block->extent); k++) {
            int *value = &part->values[point_of(block->origin, block->extent, k, part->box.extent)];
            if (pack)
                buffer[block->offset + k] = *value;
            else
                *value += buffer[block->offset + k];
        }
    }
}

static Items sent_to(const Route *route, int peer)
{
    for (int leg = 0; leg < route->n_legs; leg++)
        if (route->peer[leg] == peer)
            return route->sent[leg];
    return (Items){0, 0};
}

static void play(const Remap *remaps, int n_ranks, Part *from, Part *to)
{
    int *sent[MOST_RANKS];
    for (int r = 0; r < n_ranks; r++) {
        sent[r] = NEW(int, remaps[r].route.n_sent);
        move_blocks(remaps[r].packed, remaps[r].n_packed, &from[r], sent[r], true);
    }
    for (int r = 0; r < n_ranks; r++) {
        const Route *route = &remaps[r].route;
        int *received = NEW(int, route->n_received);
        for (int leg = 0; leg < route->n_legs; leg++) {
            const Items out = sent_to(&remaps[route->peer[leg]].route, r), in = route->received[leg];
            EXPECT(out.count == in.count, "%zu points sent, and %zu awaited", out.count, in.count);
            memcpy(received + in.offset, sent[route->peer[leg]] + out.offset, MIN(in.count, out.count) * sizeof(int));
        }
        memset(to[r].values, 0, sizeof to[r].values);
        move_blocks(remaps[r].unpacked, remaps[r].n_unpacked, &to[r], received, false);
        free(received);
    }
    for (int r = 0; r < n_ranks; r++)
        free(sent[r]);
}

static int count_wrong(const Part *parts, int n_ranks, const int *whole, const int size[3])
{
    int n_wrong = 0;
    for (const Part *part = parts; part < parts + n_ranks; part++)
        for (size_t k = 0; k < points_in(part->box.extent); k++)
            n_wrong += part->values[k] != whole[point_of(part->box.origin, part->box.extent, k, size)];
    return n_wrong;
}

static void try_split(Model *dice, int trial)
{
    const int size[3] = {1 + random_below(dice, MOST_SIZE), 1 + random_below(dice, MOST_SIZE),
                         1 + random_below(dice, MOST_SIZE)};
    const int n_ranks = 1 + random_below(dice, MOST_RANKS),
              n_transforming = 1 + random_below(dice, mesh_split_most(size, n_ranks));
    Part bricks[MOST_RANKS] = {0}, slabs[MOST_RANKS] = {0};
    GridBox boxes[MOST_RANKS] = {0};
    int whole[MOST_POINTS] = {0};
    for (int r = 0; r < n_ranks; r++) {
        for (int d = 0; d < 3; d++) {
            boxes[r].origin[d] = random_below(dice, size[d]);
            boxes[r].extent[d] = random_below(dice, size[d] + 1);
        }
        bricks[r].box = boxes[r];
        for (size_t k = 0; k < points_in(boxes[r].extent); k++) {
            bricks[r].values[k] = 1 + random_below(dice, 1000);
            whole[point_of(boxes[r].origin, boxes[r].extent, k, size)] += bricks[r].values[k];
        }
    }

    MeshSplit splits[MOST_RANKS];
    Remap forth[MOST_RANKS], back[MOST_RANKS];
    size_t n_in_slabs = 0;
    for (int r = 0; r < n_ranks; r++) {
        mesh_split_create(&splits[r], size, 4, n_ranks, r, n_transforming);
        mesh_split_set_bricks(&splits[r], boxes);
        slabs[r].box = splits[r].slab;
        n_in_slabs += points_in(slabs[r].box.extent);
        forth[r] = splits[r].to_slabs;
        back[r] = remap_reversed(&forth[r]);
    }
    EXPECT(n_in_slabs == points_in(size), "trial %d: the slabs have %zu points", trial, n_in_slabs);
    play(forth, n_ranks, bricks, slabs);
    EXPECT(count_wrong(slabs, n_ranks, whole, size) == 0, "trial %d: the slabs", trial);
    play(back, n_ranks, slabs, bricks);
    EXPECT(count_wrong(bricks, n_ranks, whole, size) == 0, "trial %d: the bricks", trial);
    for (int r = 0; r < n_ranks; r++)
        mesh_split_destroy(&splits[r]);
}

int main(void)
{
    Model *dice = model_create(cubic_box(1.0));
    for (int trial = 0; trial < N_TRIALS; trial++)
        try_split(dice, trial);
    model_destroy(dice);
    return test_result();
}
