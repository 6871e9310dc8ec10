/* The bonded terms that differ between states A and B. */
#pragma once
#include "cpu/engine.h"

void cpu_perturbed_terms_load(Engine *e);
Status cpu_perturbed_terms_link(Engine *e, Error *err);     /* after the sort; collective */
void cpu_perturbed_terms_add(Engine *e, ForcePass pass);    /* adds to Atoms.force, the halo's too */
void cpu_perturbed_terms_by_group(Engine *e, double *sums); /* adds, as physics/group_pairs.h lays them out */
void cpu_perturbed_terms_destroy(Engine *e);
