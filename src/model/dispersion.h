/* The dispersion correction: what the cut-off and the modifier take from -C6/r^6, for a uniform fluid (Shirts et
 * al., J. Phys. Chem. B 111, 13052). DispCorr = AllEner and AllEnerPres add the same of C12/r^12. */
#pragma once
#include "model/setup.h"

/* In STATE_A or STATE_B. Needs setup->pair. */
Status dispersion_tail(const Setup *setup, int state, DispersionTail *tail, Error *err);
