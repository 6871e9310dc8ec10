/* The pairs of perturbed atoms. */
#pragma once
#include "cpu/engine.h"

void cpu_perturbed_pairs_load(Engine *e);
void cpu_perturbed_pairs_search(Engine *e);
void cpu_perturbed_pairs_add(Engine *e, ForcePass pass);    /* adds to Atoms.force, the halo's too */
void cpu_perturbed_pairs_by_group(Engine *e, double *sums); /* laid out as in physics/group_pairs.h */
void cpu_perturbed_pairs_destroy(Engine *e);
