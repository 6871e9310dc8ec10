/* The pairs of perturbed atoms. */
#include "cpu/perturbed_pairs.h"

void cpu_perturbed_pairs_load(Engine *e)
{
    (void)e;
}

void cpu_perturbed_pairs_search(Engine *e)
{
    (void)e;
}

void cpu_perturbed_pairs_add(Engine *e, ForcePass pass)
{
    (void)e, (void)pass;
}

void cpu_perturbed_pairs_destroy(Engine *e)
{
    (void)e;
}
