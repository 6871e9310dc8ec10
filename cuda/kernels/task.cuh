/* How a warp reads a task of the pair list. Places are relative to the task's first atom. */
#pragma once
#include "pairs.h"
#include "warp.cuh"

DEVICE bool holds_triples(int kind)
{
    return kind == KIND_TRIPLES || kind == KIND_TRIPLES_ALL_LJ;
}

/* Triples stand head, tail, tail. */
DEVICE int slot_in_cluster(const Task &task, bool triples, int i)
{
    return !triples ? task.first + i : i % 3 == 0 ? task.first + i / 3 : task.first_tail + i - i / 3 - 1;
}

/* Whether a point is within a radius of any atom of a cluster, at four instructions an atom. Atom 0 is the origin. */
struct Proximity {
    Vec3 minus_twice[CLUSTER_ATOMS];
    float squared[CLUSTER_ATOMS];

    __device__ __forceinline__ void set(int i, Vec3 x)
    {
        minus_twice[i] = vec_scale(-2.0f, x);
        squared[i] = vec_dot(x, x);
    }

    __device__ __forceinline__ bool within(Vec3 x, float radius_squared) const
    {
        float least = 0.0f;
        UNROLL
        for (int i = 1; i < CLUSTER_ATOMS; i++)
            least = fminf(least, fmaf(minus_twice[i].z, x.z,
                                      fmaf(minus_twice[i].y, x.y, fmaf(minus_twice[i].x, x.x, squared[i]))));
        return least + vec_dot(x, x) < radius_squared;
    }
};

DEVICE int quarter_boxes(uint32_t entry, int dimension)
{
    return int32_t(entry << (dimension * IMAGE_BITS)) >> (32 - IMAGE_BITS);
}

DEVICE uint32_t image_bits(int n_quarter_boxes, int dimension)
{
    return uint32_t(n_quarter_boxes) << (32 - IMAGE_BITS) >> (dimension * IMAGE_BITS);
}

/* Adds the whole boxes that bring a difference of Positions nearest to the entry's quarter boxes. */
DEVICE Vec3 to_image(uint32_t entry, Vec3 d)
{
    constexpr float BOX = UNITS_PER_BOX;
    const Vec3 boxes = vec_add_scaled(
        vec_scale(0.25f, vec3(quarter_boxes(entry, 0), quarter_boxes(entry, 1), quarter_boxes(entry, 2))), -1.0f / BOX,
        d);
    return vec_add_scaled(d, BOX, vec3(rintf(boxes.x), rintf(boxes.y), rintf(boxes.z)));
}

constexpr int LINE_WORDS = 32; /* of the cache */

struct TaskReader {
    Task task;
    Shear shear;
    Position origin;
    uint32_t slot_mask;

    /* False if the block has no task. */
    __device__ __forceinline__ bool open(const PairArgs &a)
    {
        task = load_wide(a.list.tasks + blockIdx.x);
        shear = a.geometry->shear;
        origin = load_wide(a.slots.site + task.first).position;
        slot_mask = task.imaged ? (1u << IMAGED_SLOT_BITS) - 1 : ~0u;
        return task.n_atoms > 0;
    }

    /* Lane i reads atom i of the cluster, or else the dummy. */
    __device__ __forceinline__ uint32_t slot_of_lane(const PairArgs &a, bool triples) const
    {
        return lane_index() < task.n_atoms ? slot_in_cluster(task, triples, lane_index()) : a.dummy_slot;
    }

    /* The entries are asked for all at once, because they are usually not in the cache. */
    __device__ __forceinline__ const uint32_t *entries(const uint32_t *list, int n) const
    {
        const uint32_t *first = list + (size_t)task.start * LIST_ALIGNMENT;
        if (lane_index() * LINE_WORDS < n)
            prefetch(first + lane_index() * LINE_WORDS);
        return kept_in_registers(first);
    }

    __device__ __forceinline__ const uint32_t *masks(const PairArgs &a) const
    {
        return a.list.outer + (size_t)task.start * LIST_ALIGNMENT + task.outer.n_all;
    }

    __device__ __forceinline__ Vec3 to_cutoffs(Vec3 d) const
    {
        return vec3(shear.scale.x * fmaf(shear.ca, d.z, fmaf(shear.ba, d.y, d.x)),
                    shear.scale.y * fmaf(shear.cb, d.z, d.y), shear.scale.z * d.z);
    }

    __device__ __forceinline__ Vec3 place_of_own(Position p) const
    {
        return to_cutoffs(position_difference(p, origin));
    }

    __device__ __forceinline__ Vec3 place_of_entry(bool imaged, uint32_t entry, Position p) const
    {
        const Vec3 d = position_difference(p, origin);
        return to_cutoffs(imaged ? to_image(entry, d) : d);
    }
};
