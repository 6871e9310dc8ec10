/* Coarse-grained water, as Martini has it: the fluid in which a thin buffer does the most harm. */
#pragma once
#include "tests/support/model.h"

/* A cube of 4.4 nm at liquid density and 310 K, in a box that is `box_z_nm` high. */
Model *bead_liquid(double box_z_nm);
