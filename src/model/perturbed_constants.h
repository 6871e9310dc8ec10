/* The energies that no atom carries, as functions of lambda: self energy, net charge and the tail of the dispersion. */
#pragma once
#include "model/setup.h"

/* Puts them into setup->coupling. After electrostatics_plan. */
Status plan_constant_energies(Setup *setup, Error *err);

void add_constant_slopes(const Setup *setup, Box box, LambdaSums *sums);
