/* The pull code. Without one, these do nothing. */
#pragma once
#include "cpu/engine.h"

void cpu_pull_load(Engine *e);
void cpu_pull_start(Engine *e, const State *state);
void cpu_pull_link(Engine *e);                                   /* after the sort; collective */
Fault cpu_pull_add(Engine *e, ForcePass pass);                   /* to the home atoms' forces; collective */
Fault cpu_pull_constrain(Engine *e, int work);                   /* after each move, trials too; collective */
void cpu_pull_fetch(Engine *e, Block block, Snapshot *snapshot); /* after each block */
void cpu_pull_destroy(Engine *e);
