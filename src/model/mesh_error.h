/* Estimates the errors of PME, for charges with a known spectrum. */
#pragma once
#include "model/charge_spectrum.h"
#include "model/mesh_design.h"

typedef struct MeshJudge MeshJudge;

/* The charges are those of Setup. */
MeshJudge *mesh_judge_create(int32_t n_atoms, const float *charge, const Position *position, Box box, double cutoff_nm);
void mesh_judge_destroy(MeshJudge *judge);

/* The rms error of the force on an atom, kJ/mol/nm. */
double mesh_force_error(MeshJudge *judge, const MeshDesign *design);
/* Its square but for rounding, as a function of the screening, for a design without a beta. */
ScreeningFit mesh_error_fit(MeshJudge *judge, const MeshDesign *design);
/* The screening of this degree with the least error, rounding included. */
Polynomial mesh_best_screening(const MeshJudge *judge, ScreeningFit fit, int degree, double *square);
/* The error that rounding to floats leaves in any case. */
double mesh_error_floor(const MeshJudge *judge);
/* The factor by which the ratio of two designs' errors may exceed that of their estimates. */
double mesh_error_margin(const MeshJudge *judge);
