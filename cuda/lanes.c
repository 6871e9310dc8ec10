/* The step's work on the two streams that exchange with other ranks.
 *
 * Where messages go by MPI, the host must start and finish each exchange. It then serves both lanes in turn, so that
 * neither waits for the other's messages. */
#include "cuda/engine.h"
#include "cuda/perturbed_pairs.h"
#include "cuda/perturbed_terms.h"

#include <sched.h>

void gpu_queue_pairs(Gpu *gpu, Locality locality, ForcePass pass)
{
    if (pass.prune)
        gpu_pairs_prune(gpu, locality);
    const float weight = weight_of(gpu->setup->params, pass.weights, SLOW_PAIRS);
    if (weight != 0.0f)
        gpu_pairs_compute(gpu, locality, weight, pass.energy);
}

static void queue_listed(Gpu *gpu, ForcePass pass)
{
    gpu_perturbed_pairs_compute(gpu, pass);
    gpu_perturbed_terms_compute(gpu, pass);
    gpu_bonded_compute(gpu, pass.weights, pass.energy);
}

/* Queues all between two exchanges, and returns the next, or NULL at the end. */
static Exchange *queue_nonlocal_part(Gpu *gpu, int part, ForcePass pass)
{
    if (!is_decomposed(gpu)) {
        queue_listed(gpu, pass);
        return NULL;
    }
    if (part == 0)
        return gpu_halo_pack(gpu, POSITIONS);
    gpu_halo_unpack(gpu, part == 1 ? POSITIONS : FORCES);
    if (part > 1)
        return NULL;
    queue_listed(gpu, pass);
    gpu_queue_pairs(gpu, NONLOCAL, pass);
    return gpu_halo_pack(gpu, FORCES);
}

typedef struct {
    int next_part;
    Exchange *open;
} Lane;

/* Goes as far as it can without waiting. True at the end. */
static bool advance(Gpu *gpu, StreamRole stream, Lane *lane, ForcePass pass)
{
    while (lane->next_part == 0 || (lane->open && exchange_advance(lane->open, &gpu->peers))) {
        const int part = lane->next_part++;
        lane->open =
            stream == MESH_STREAM ? gpu_mesh_queue_part(gpu, part, pass) : queue_nonlocal_part(gpu, part, pass);
    }
    return !lane->open;
}

void gpu_queue_lanes(Gpu *gpu, StreamRole first, StreamRole last, ForcePass pass)
{
    Lane lanes[N_STREAMS] = {{0}};
    for (;;) {
        bool done = true;
        for (StreamRole stream = first; stream <= last; stream++)
            done &= advance(gpu, stream, &lanes[stream], pass);
        if (done)
            return;
        sched_yield();
    }
}
