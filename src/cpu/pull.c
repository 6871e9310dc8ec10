/* The pull code. */
#include "cpu/pull.h"

void cpu_pull_load(Engine *e)
{
    (void)e;
}

void cpu_pull_start(Engine *e, const State *state)
{
    (void)e, (void)state;
}

void cpu_pull_link(Engine *e)
{
    (void)e;
}

Fault cpu_pull_add(Engine *e, ForcePass pass)
{
    (void)e, (void)pass;
    return NO_FAULT;
}

Fault cpu_pull_constrain(Engine *e, int work)
{
    (void)e, (void)work;
    return NO_FAULT;
}

void cpu_pull_end_step(Engine *e)
{
    (void)e;
}

void cpu_pull_fetch(Engine *e, Block block, Snapshot *snapshot)
{
    (void)e, (void)block, (void)snapshot;
}

void cpu_pull_destroy(Engine *e)
{
    (void)e;
}
