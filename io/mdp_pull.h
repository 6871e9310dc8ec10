/* The settings of the pull code. */
#pragma once
#include "io/mdp.h"
#include "io/ndx.h"
#include "model/params.h"
#include "model/pull.h"

/* All but the groups' contents, or NULL if the pull code is off. Release with pull_destroy. */
Pull *mdp_to_pull(Mdp *mdp, const Params *params);
/* Accepts a `pull` of NULL. */
void mdp_fill_pull_groups(Pull *pull, Mdp *mdp, const Groups *groups, int32_t n_atoms);
