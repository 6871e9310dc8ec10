/* The settings of free energy. */
#pragma once
#include "io/mdp.h"
#include "io/topology.h"

/* Fills Params.alchemy, but for nstdhdl. It needs the integrator and its steps. */
void mdp_set_alchemy(Params *params, Mdp *mdp);
/* Its name lasts as long as `mdp`. */
Decoupling mdp_decoupling(Mdp *mdp);
/* Warns of lambdas above 1, which matter in a system with perturbed atoms. */
void mdp_check_extrapolation(const Params *params, Mdp *mdp);

/* Such as "vdw-lambdas". */
const char *lambda_vector_key(LambdaKind kind);
