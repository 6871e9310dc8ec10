/* Constants in GROMACS's units: nm, ps, u, e, kJ/mol, K, bar (CODATA 2018). */
#pragma once

#define PI 3.14159265358979323846
#define BOLTZMANN_KJ_MOL_K 0.00831446261815324
#define COULOMB_KJ_NM_MOL_E2 138.935457644382
#define BAR_PER_KJ_MOL_NM3 16.6053906717385
#define KG_M3_PER_U_NM3 1.66053906660

#define WATER_ATOMS_PER_NM3 100.0 /* roughly; costs are measured at this density */
