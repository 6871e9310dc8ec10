/* Coarse-grained water. */
#include "tests/lists/beads.h"

Model *bead_liquid(double box_z_nm)
{
    enum { ROW = 9 };
    const double edge_nm = 4.4, spacing_nm = edge_nm / ROW;
    Model *model = model_create((Box){.ax = edge_nm, .by = edge_nm, .cz = box_z_nm});
    Params *params = &model->input.params;
    params->dt_ps = 0.02;
    params->rcoulomb_nm = params->rvdw_nm = params->rlist_nm = 1.1;
    params->nstlist = params->nsttcouple = 20;
    params->generate_velocities = true;
    params->generate_k = params->thermostats[0].reference_k = 310.0;
    params->thermostats[0].tau_ps = 0.5;
    const int32_t type = model_add_type(model, 0.47, 4.65);
    for (int k = 0; k < ROW * ROW * ROW; k++) {
        const int place[] = {k % ROW, k / ROW % ROW, k / ROW / ROW};
        Atom bead = {.mass_u = 72.0, .type = type};
        for (int d = 0; d < 3; d++)
            bead.x_nm[d] = spacing_nm * (place[d] + 0.1 * model_random(model));
        model_add_atom(model, bead);
    }
    return model;
}
