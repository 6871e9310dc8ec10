#include "model/lj_plan.h"

#include "base/memory.h"

/* r^-(power + 1) + a t^2 + b t^3 and its slope vanish at `end`, and so does the energy with its shift (van der Spoel
 * and van Maaren, J. Chem. Theory Comput. 2, 1). */
static void switch_force(int power, double start, double end, float *a, float *b, float *shift)
{
    const double width = end - start, force = pow(end, -(power + 1)), slope = -(power + 1) * force / end;
    const double square = (slope * width - 3.0 * force) / (width * width);
    const double cube = (2.0 * force - slope * width) / (width * width * width);
    *a = (float)square;
    *b = (float)cube;
    *shift = (float)(power * (square / 3.0 + cube * width / 4.0) * pow(width, 3) - pow(end, -power));
}

void lj_plan(Setup *setup, double cutoff_nm)
{
    const Params *params = setup->params;
    const double start = params->rvdw_switch_nm / cutoff_nm, end = params->rvdw_nm / cutoff_nm;
    PairParams *pair = &setup->pair;
    pair->lj_form = params->lj_form;
    pair->lj_cutoff_u = (float)(end * end);
    pair->switch_r = (float)start;
    if (params->lj_form == LJ_FORCE_SWITCH) {
        switch_force(6, start, end, &pair->a6, &pair->b6, &pair->shift6);
        switch_force(12, start, end, &pair->a12, &pair->b12, &pair->shift12);
    } else if (params->lj_form == LJ_POTENTIAL_SWITCH) {
        pair->s3 = (float)(-10.0 / pow(end - start, 3));
        pair->s4 = (float)(15.0 / pow(end - start, 4));
        pair->s5 = (float)(-6.0 / pow(end - start, 5));
    } else if (params->lj_shift) {
        pair->shift6 = (float)-pow(end, -6);
        pair->shift12 = (float)-pow(end, -12);
    }

    const System *system = setup->system;
    const size_t n = (size_t)system->n_lj_types * (size_t)system->n_lj_types;
    const double scale6 = 6.0 / pow(cutoff_nm, 7), scale12 = 12.0 / pow(cutoff_nm, 13);
    setup->lj = NEW(LennardJones, n);
    for (size_t t = 0; t < n; t++)
        setup->lj[t] = (LennardJones){(float)(scale6 * system->c6[t]), (float)(scale12 * system->c12[t])};
}
