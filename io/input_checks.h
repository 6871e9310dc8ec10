/* Whether the structure, the topology and the run parameters fit each other. */
#pragma once
#include "io/gro.h"
#include "io/input.h"
#include "io/mdp.h"

Status input_check(const Input *input, const Gro *gro, const Mdp *mdp, InputFiles files, Remarks *remarks, Error *err);
