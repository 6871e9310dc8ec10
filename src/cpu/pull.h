/* The pull code. */
#pragma once
#include "cpu/engine.h"

void cpu_pull_load(Engine *e);
void cpu_pull_start(Engine *e, const State *state);
void cpu_pull_link(Engine *e);                                   /* after the sort */
Fault cpu_pull_add(Engine *e, ForcePass pass);                   /* to the home atoms' forces; collective */
Fault cpu_pull_constrain(Engine *e, int work);                   /* after each move, trials too; collective */
void cpu_pull_end_step(Engine *e);                               /* once a step, before Engine.step grows */
void cpu_pull_fetch(Engine *e, Block block, Snapshot *snapshot); /* after each block */
void cpu_pull_destroy(Engine *e);
