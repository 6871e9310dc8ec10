/* What the pairs cost that come within the cut-off while a list lacks them. */
#pragma once
#include "model/atom_motion.h"

/* Of the list's shape, and of the dynamics that it is judged under. */
typedef struct {
    int cluster_atoms[2]; /* a pair of clusters is listed if any two of their atoms are within the radius */
    bool mdp_ewald;       /* the real-space Ewald term as the mdp states it, in place of the one that tarn chose */
    bool in_free_flight;  /* no collision slows an atom */
    /* The part of the cancellation between opposite charges that fails, as hydrogens stand out of their clusters. */
    double uncancelled;
    bool singles_perturbed; /* the pairs of perturbed atoms are listed one by one */
} ListKind;

/* Each is a size, without its sign. Drifts are in kJ/mol/ps an atom, and pressures are means over the list's life. */
typedef struct {
    double lj_drift, lj_bar;
    double coulomb_drift, coulomb_bar; /* what is left once opposite charges have cancelled */
    double gross_coulomb_drift;        /* if nothing cancelled */
} ListLoss;

typedef struct LossModel LossModel;

LossModel *loss_model_create(const Setup *setup, const State *state, double temperature_k);
void loss_model_destroy(LossModel *model);
double loss_model_density_per_nm3(const LossModel *model);

/* The farthest that two molecules ever close in on each other within so many steps, and the distance at which their
 * cores would then wreck a run that had missed the pair. */
double loss_model_farthest_approach_nm(const LossModel *model, int64_t life);
double loss_model_overlap_nm(const LossModel *model);

/* For a list that serves `life` steps, the first of which built it. */
ListLoss list_loss(const LossModel *model, ListKind kind, int64_t life, double radius_nm);
