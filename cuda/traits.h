/* Sorts the atoms of a system into the classes that the kernels treat differently. */
#pragma once
#include "cuda/kernels/pairs.h"
#include "model/setup.h"

typedef struct {
    AtomTraits *of_atom;
    int32_t tail_id_offset[2];
    ClusterKind triple_kind;
    int class_interacts[N_CLASSES];
} Traits;

Traits traits_create(const Setup *setup);
void traits_destroy(Traits *traits);
