/* The input of a run, built in code or read from a folder. */
#pragma once
#include "io/input.h"

enum { NO_LJ = 0, MAX_MODEL_TYPES = 64 }; /* every model starts with the type NO_LJ */

/* A test may change `input.params` and the values in `input.system` and `input.state` until it opens a probe. */
typedef struct {
    Input input;
    double sigma_nm[MAX_MODEL_TYPES], epsilon_kj_mol[MAX_MODEL_TYPES];
    int32_t water_type[2]; /* by WaterKind; NO_LJ until the first water */
    uint64_t random;       /* the state of model_random; set it for another sequence */
} Model;

typedef struct {
    double x_nm[3];
    Vec3 velocity;
    double charge_e;
    double mass_u; /* 0 stands for 12 */
    int32_t type;
    uint8_t thermostat;
    bool joins_molecule; /* of the atom before it; if not, it starts one */
} Atom;

typedef enum { THREE_SITE_WATER, FOUR_SITE_WATER } WaterKind; /* TIP3P and TIP4P/2005, both rigid */

Box cubic_box(double edge_nm);

/* An empty box. The parameters are 1 fs steps with no coupling and no removal of drift; `continuation`, so that the
 * state is left as given; shifted plain cut-offs of 0.9 nm; and GROMACS's defaults for the list and for PME. */
Model *model_create(Box box);
/* Reads md.mdp, conf.gro and topol.top. A failure ends the test. */
Model *model_read(const char *folder);
void model_destroy(Model *model);

/* Each returns the index of what it added. Types combine by the Lorentz-Berthelot rule. */
int32_t model_add_type(Model *model, double sigma_nm, double epsilon_kj_mol);
int32_t model_add_atom(Model *model, Atom atom);
int32_t model_add_cmap(Model *model, int n, const double *energy);
/* With a random orientation and at rest. Returns the oxygen. */
int32_t model_add_water(Model *model, WaterKind kind, const double x_nm[3]);

/* These exclude nothing. */
void model_add_term(Model *model, TermKind kind, const int32_t *atoms, TermValues values);
void model_add_constraint(Model *model, int32_t i, int32_t j, double length_nm);

void model_exclude(Model *model, int32_t i, int32_t j);

/* A lattice of about `spacing_nm` (0.31 for a liquid), without the sites within 0.3 nm of an atom already there. */
void model_fill_with_water(Model *model, WaterKind kind, double spacing_nm);

/* Uniform in [0, 1), and the same on every rank. */
double model_random(Model *model);
