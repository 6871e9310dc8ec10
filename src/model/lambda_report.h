/* From the sums of an alchemical step to its slopes and foreign energies. */
#pragma once
#include "model/setup.h"

/* `total` is the LambdaSums of all ranks. */
void report_lambda_sums(const Setup *setup, Box box, int64_t step, const double total[N_LAMBDA_SUMS],
                        LambdaEnergies *found);
