/* The columns of dhdl.xvg. `gmx bar` and alchemlyb parse the subtitle and legends, so they are mdrun's to the byte. */
#include "io/dhdl.h"
#include "io/energy_terms.h"

#define SLOPE "dH/d" XVG_LAMBDA
#define DIFFERENCE XVG_DELTA "H"
#define SLOPE_UNIT "(kJ/mol [" XVG_LAMBDA "]\\S-1\\N)"

static const char *const lambda_names[N_LAMBDAS] = {"fep-lambda",        "mass-lambda",   "coul-lambda",
                                                    "vdw-lambda",        "bonded-lambda", "restraint-lambda",
                                                    "temperature-lambda"};

bool find_ensemble_temperature(const Params *params, double *temperature_k)
{
    *temperature_k = params->has_ensemble_k ? params->ensemble_k : params->thermostats[0].reference_k;
    bool is_constant = params->nsttcouple > 0 || params->integrator == INTEGRATOR_SD;
    for (const Thermostat *t = params->thermostats; t < params->thermostats + params->n_thermostats; t++)
        is_constant &= t->reference_k == *temperature_k && t->annealing.kind == ANNEAL_NO;
    return params->has_ensemble_k || is_constant;
}

static bool starts_from_state(const Dhdl *dhdl)
{
    return dhdl->params->alchemy.path.first_state != NO_LAMBDA_STATE;
}

/* Such a run is written as before GROMACS had lambda vectors. */
static bool has_plain_lambda(const Dhdl *dhdl)
{
    return !starts_from_state(dhdl) && dhdl->n_separate == 1;
}

static Lambdas first_lambdas(const Dhdl *dhdl)
{
    const LambdaPath *path = &dhdl->params->alchemy.path;
    Lambdas lambdas;
    for (int kind = 0; kind < N_LAMBDAS; kind++)
        lambdas.of[kind] = starts_from_state(dhdl) ? path->states[path->first_state].of[kind] : path->first_lambda;
    return lambdas;
}

/* Of the names, if `lambdas` is NULL. */
static Phrase vector_text(const Dhdl *dhdl, const Lambdas *lambdas)
{
    Phrase list = {""};
    for (int k = 0; k < dhdl->n_separate; k++) {
        const LambdaKind kind = dhdl->separate[k];
        const Phrase item = lambdas ? phrase("%.4f", lambdas->of[kind]) : phrase("%s", lambda_names[kind]);
        list = phrase("%s%s%s", list.text, k > 0 ? ", " : "", item.text);
    }
    return dhdl->n_separate > 1 ? phrase("(%s)", list.text) : list;
}

static Phrase subtitle_of(const Dhdl *dhdl)
{
    const LambdaPath *path = &dhdl->params->alchemy.path;
    double temperature_k;
    const Phrase bath =
        find_ensemble_temperature(dhdl->params, &temperature_k) ? phrase("T = %g (K) ", temperature_k) : (Phrase){""};
    if (path->per_step != 0.0)
        return bath;
    if (has_plain_lambda(dhdl))
        return phrase("%s" XVG_LAMBDA " = %.4f", bath.text, path->first_lambda);
    const Lambdas first = first_lambdas(dhdl);
    return phrase("%s" XVG_LAMBDA " state %d: %s = %s", bath.text, path->first_state, vector_text(dhdl, NULL).text,
                  vector_text(dhdl, &first).text);
}

static Phrase legend_of(const Dhdl *dhdl, DhdlColumn column)
{
    const Alchemy *alchemy = &dhdl->params->alchemy;
    switch (column.kind) {
    case DHDL_ENERGY:
        return phrase("%s Energy (kJ/mol)", alchemy->printed_energy == DHDL_TOTAL_ENERGY ? "Total" : "Potential");
    case DHDL_SLOPE: {
        const LambdaKind kind = dhdl->separate[column.index];
        const double lambda = first_lambdas(dhdl).of[kind];
        return has_plain_lambda(dhdl) ? phrase(SLOPE " " XVG_LAMBDA " %.4f", lambda)
                                      : phrase(SLOPE " %s = %.4f", lambda_names[kind], lambda);
    }
    case DHDL_FOREIGN:
        return phrase(DIFFERENCE " " XVG_LAMBDA " %s%s", has_plain_lambda(dhdl) ? "" : "to ",
                      vector_text(dhdl, &alchemy->path.states[column.index]).text);
    default:
        return phrase("pV (kJ/mol)");
    }
}

static void add_column(Dhdl *dhdl, DhdlKind kind, int index)
{
    const DhdlColumn column = dhdl->columns[dhdl->n_columns++] = (DhdlColumn){kind, index};
    xvg_add_column(&dhdl->xvg, legend_of(dhdl, column));
}

void dhdl_init(Dhdl *dhdl, const Params *params)
{
    const Alchemy *alchemy = &params->alchemy;
    const bool has_states = alchemy->path.n_states > 0;
    *dhdl = (Dhdl){.params = params};
    for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++)
        if (alchemy->is_separate[kind])
            dhdl->separate[dhdl->n_separate++] = kind;
    dhdl->xvg = (Xvg){.title = has_states ? SLOPE " and " DIFFERENCE : SLOPE,
                      .y_label = has_states ? SLOPE " and " DIFFERENCE " " SLOPE_UNIT : SLOPE " " SLOPE_UNIT,
                      .has_subtitle = true,
                      .shows_legends = has_states,
                      .subtitle = subtitle_of(dhdl)};
    if (alchemy->printed_energy != DHDL_NO_ENERGY)
        add_column(dhdl, DHDL_ENERGY, 0);
    for (int k = 0; alchemy->prints_slopes && k < dhdl->n_separate; k++)
        add_column(dhdl, DHDL_SLOPE, k);
    for (int state = alchemy->first_foreign; state < alchemy->end_foreign; state++)
        add_column(dhdl, DHDL_FOREIGN, state);
    if (params->nstpcouple > 0 && starts_from_state(dhdl))
        add_column(dhdl, DHDL_PV, 0);
}

static double value_of(const Dhdl *dhdl, DhdlColumn column, const Snapshot *snapshot)
{
    const Alchemy *alchemy = &dhdl->params->alchemy;
    const Observables *seen = &snapshot->observables;
    switch (column.kind) {
    case DHDL_ENERGY:
        return seen->potential + (alchemy->printed_energy == DHDL_TOTAL_ENERGY ? seen->kinetic : 0.0);
    case DHDL_SLOPE:
        return folded_slope(alchemy, &snapshot->alchemy, dhdl->separate[column.index]);
    case DHDL_FOREIGN:
        return snapshot->alchemy.foreign[column.index];
    default:
        return pressure_volume_work(dhdl->params, seen->box);
    }
}

void dhdl_evaluate(const Dhdl *dhdl, const Snapshot *snapshot, double values[MAX_DHDL_COLUMNS])
{
    for (int c = 0; c < dhdl->n_columns; c++)
        values[c] = value_of(dhdl, dhdl->columns[c], snapshot);
}

void dhdl_put_row(const Dhdl *dhdl, double time_ps, const double values[MAX_DHDL_COLUMNS])
{
    FILE *stream = dhdl->xvg.file.stream;
    xvg_begin_row(&dhdl->xvg, time_ps);
    for (int c = 0; c < dhdl->n_columns; c++)
        fprintf(stream, " %#.8g", values[c]);
    fputc('\n', stream);
}
