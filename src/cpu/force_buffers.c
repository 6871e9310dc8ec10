/* Joins the shares' forces. */
#include "cpu/force_buffers.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void force_buffers_create(ForceBuffers *buffers, int n_shares)
{
    *buffers = (ForceBuffers){n_shares, NEW(ForceBuffer, n_shares)};
}

void force_buffers_destroy(ForceBuffers *buffers)
{
    for (int share = 0; share < buffers->n; share++) {
        free(buffers->of_share[share].force);
        free(buffers->of_share[share].block_used);
    }
    free(buffers->of_share);
}

static int32_t n_blocks(const Images *images)
{
    return (images->n + MAX_LANES) / IMAGES_A_BLOCK + 1;
}

void force_buffers_fit(ForceBuffers *buffers, const Images *images)
{
    const size_t needed = (size_t)n_blocks(images);
    for (int share = 0; share < buffers->n; share++) {
        ForceBuffer *buffer = &buffers->of_share[share];
        if (buffer->capacity < needed) {
            free(buffer->force);
            free(buffer->block_used);
            buffer->capacity = needed + needed / 8;
            buffer->force = NEW(ImageForce, buffer->capacity * IMAGES_A_BLOCK);
            buffer->block_used = NEW(bool, buffer->capacity);
        }
        memset(buffer->block_used, 0, needed * sizeof(bool));
    }
}

static inline void take(ImageForce *restrict sum, ImageForce *restrict from)
{
    *sum = (ImageForce){sum->x + from->x, sum->y + from->y, sum->z + from->z, sum->unused + from->unused};
    *from = (ImageForce){0};
}

static void add_to_first_buffer(ForceBuffers *buffers, Range blocks)
{
    ImageForce *sum = buffers->of_share[0].force;
    for (int32_t block = blocks.begin; block < blocks.end; block++)
        for (ForceBuffer *from = buffers->of_share + 1; from < buffers->of_share + buffers->n; from++)
            if (from->block_used[block])
                for (int32_t i = block * IMAGES_A_BLOCK; i < (block + 1) * IMAGES_A_BLOCK; i++)
                    take(&sum[i], &from->force[i]);
}

static void add_up_images(ImageForce *force, const Images *images, float weight, int32_t n_kept, Atoms *atoms,
                          Range slots)
{
    const int32_t first_copy = images->copy_start[MIN(slots.begin, atoms->n_paired)];
    const int32_t end_copy = images->copy_start[MIN(slots.end, atoms->n_paired)];
    for (int32_t i = first_copy; i < end_copy; i++)
        take(&force[images->slot[i]], &force[i]);
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const Vec3 sum = vec_scale(weight, vec3(force[slot].x, force[slot].y, force[slot].z));
        atoms->force[slot] = slot < n_kept ? vec_add(atoms->force[slot], sum) : sum;
        force[slot] = (ImageForce){0};
    }
}

void force_buffers_collect(ForceBuffers *buffers, const Images *images, float weight, int32_t n_kept, Atoms *atoms)
{
    const int n = buffers->n;
    FOR_SHARES(share, n, add_to_first_buffer(buffers, share_of(n_blocks(images), share, n)));
    FOR_SHARES(share, n,
               add_up_images(buffers->of_share[0].force, images, weight, n_kept, atoms, share_of(atoms->n, share, n)));
}
