/* What an alchemical run reports every nstdhdl steps: the columns of dhdl.xvg. */
#pragma once
#include "io/xvg.h"
#include "model/backend.h"

/* Numbered as in the energy file. */
typedef enum { DHDL_FOREIGN, DHDL_SLOPE, DHDL_ENERGY, DHDL_PV } DhdlKind;

enum { MAX_DHDL_COLUMNS = 1 + N_LAMBDAS + MAX_LAMBDA_STATES + 1 };

typedef struct {
    DhdlKind kind;
    int index; /* of a foreign state; or of a slope, among Dhdl.separate */
} DhdlColumn;

typedef struct {
    const Params *params;
    int n_separate, n_columns;
    LambdaKind separate[N_LAMBDAS]; /* the components of a lambda vector, as it is written */
    DhdlColumn columns[MAX_DHDL_COLUMNS];
    Xvg xvg;
} Dhdl;

/* Without a file. `xvg` is to be closed. */
void dhdl_init(Dhdl *dhdl, const Params *params);
void dhdl_evaluate(const Dhdl *dhdl, const Snapshot *snapshot, double values[MAX_DHDL_COLUMNS]);
void dhdl_put_row(const Dhdl *dhdl, double time_ps, const double values[MAX_DHDL_COLUMNS]);

/* False if the run has no one constant temperature. */
bool find_ensemble_temperature(const Params *params, double *temperature_k);
