/* What the pull code leaves in the snapshot of a block of steps. */
#pragma once
#include "model/backend.h"
#include "physics/pull_step.h"

/* `copy` reads the arrays of `work`, and is done when it returns. */
typedef struct {
    const PullWork *work;
    void (*copy)(void *context, void *to, const void *from, size_t bytes);
    void *context;
} PullSource;

void pull_fill_snapshot(PullSource source, int64_t first_step, Block block, Snapshot *snapshot);
