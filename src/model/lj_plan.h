/* The Lennard-Jones interaction in the scaled form of physics/pair.h. */
#pragma once
#include "model/setup.h"

/* Fills setup->lj and the Lennard-Jones fields of setup->pair, whose cut-off is `cutoff_nm`. */
void lj_plan(Setup *setup, double cutoff_nm);
