/* The bonded terms that differ between states A and B. */
#include "cpu/perturbed_terms.h"

void cpu_perturbed_terms_load(Engine *e)
{
    (void)e;
}

Status cpu_perturbed_terms_link(Engine *e, Error *err)
{
    (void)e, (void)err;
    return OK;
}

void cpu_perturbed_terms_add(Engine *e, ForcePass pass)
{
    (void)e, (void)pass;
}

void cpu_perturbed_terms_destroy(Engine *e)
{
    (void)e;
}

void cpu_perturbed_terms_by_group(Engine *e, double *sums)
{
    (void)e, (void)sums;
}
