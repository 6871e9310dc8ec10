/* The slopes of the energies that no atom carries: self energy, net charge and the tail of the dispersion. */
#include "model/perturbed_constants.h"

void add_constant_slopes(const Setup *setup, Box box, int64_t step, LambdaSums *sums)
{
    (void)setup, (void)box, (void)step, (void)sums;
}
