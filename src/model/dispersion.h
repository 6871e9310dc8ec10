/* The dispersion correction: what the cut-off and the modifier take from -C6/r^6, for a uniform fluid. */
#pragma once
#include "model/setup.h"

/* Needs setup->pair. */
Status dispersion_tail(const Setup *setup, DispersionTail *tail, Error *err);
