/* Systems that are hard to split. */
#include "tests/domain/scenes.h"

#include "physics/units.h"

enum { CHAIN_CARBONS = 8, CMAP_POINTS = 24 };

const char *const scene_names[N_SCENES] = {"skewed box", "smallest box", "long bonds", "empty domains", "wide box"};

static int32_t add_cmap(Model *model)
{
    double energy[CMAP_POINTS][CMAP_POINTS];
    for (int phi = 0; phi < CMAP_POINTS; phi++)
        for (int psi = 0; psi < CMAP_POINTS; psi++)
            energy[phi][psi] = 2.0 * cos(2.0 * PI * (phi + 2 * psi) / CMAP_POINTS);
    return model_add_cmap(model, CMAP_POINTS, energy[0]);
}

/* A helix along the first axis. Each carbon holds a hydrogen, and all hydrogens come after all carbons, so that an
 * update group is not a range of atoms. Returns the first carbon. */
static int32_t add_chain(Model *model, int32_t type, int32_t cmap, double x, double y, double z)
{
    const int32_t first = model->input.system.n_atoms;
    for (int k = 0; k < 2 * CHAIN_CARBONS; k++) {
        const bool is_carbon = k < CHAIN_CARBONS;
        const double along = k % CHAIN_CARBONS, radius_nm = is_carbon ? 0.05 : 0.16;
        model_add_atom(model, (Atom){.x_nm = {x + 0.12 * along, y + radius_nm * cos(2.2 * along),
                                              z + radius_nm * sin(2.2 * along)},
                                     .charge_e = is_carbon ? -0.1 : 0.1,
                                     .mass_u = is_carbon ? 12.0 : 2.0,
                                     .type = type,
                                     .joins_molecule = k > 0});
        for (int other = 0; other < k; other++)
            if (k % CHAIN_CARBONS - other % CHAIN_CARBONS <= 3 && other % CHAIN_CARBONS - k % CHAIN_CARBONS <= 3)
                model_exclude(model, first + k, first + other);
    }
    for (int32_t c = first, left = CHAIN_CARBONS; left > 0; c++, left--) {
        const int32_t run[] = {c, c + 1, c + 2, c + 3, c + 4}, hydrogen = c + CHAIN_CARBONS;
        model_add_constraint(model, c, hydrogen, 0.11);
        model_add_term(model, TERM_ANGLE, (int32_t[]){hydrogen, c, left > 1 ? c + 1 : c - 1}, (TermValues){{115, 300}});
        if (left > 1)
            model_add_term(model, TERM_BOND, run, (TermValues){{0.15, 5e4}});
        if (left > 2)
            model_add_term(model, TERM_UREY_BRADLEY, run, (TermValues){{112.0, 400.0, 0.25, 1e4}});
        if (left > 3) {
            model_add_term(model, TERM_PROPER, run, (TermValues){{20.0, 3.0, 3.0}});
            model_add_term(model, TERM_PAIR, (int32_t[]){c + 3, c}, (TermValues){{1e-3, 1e-6, 0.01}});
        }
        if (left > 4)
            model_add_term(model, TERM_CMAP, run, (TermValues){{cmap}});
    }
    return first;
}

static void add_droplet(Model *model)
{
    for (int k = 0; k < 64; k++) {
        const int ix = k % 4, iy = k / 4 % 4, iz = k / 16;
        model_add_water(model, THREE_SITE_WATER, (double[]){0.3 + 0.31 * ix, 0.7 + 0.31 * iy, 1.5 + 0.31 * iz});
    }
}

Model *scene_create(Scene scene)
{
    static const Box boxes[N_SCENES] = {[SKEWED_BOX] = {2.4, 1.2, 2.4, -1.2, 1.2, 2.4},
                                        [SMALLEST_BOX] = {1.41, 0.0, 1.41, 0.0, 0.0, 1.41},
                                        [LONG_BONDS] = {4.0, 0.0, 1.8, 0.0, 0.0, 1.8},
                                        [EMPTY_DOMAINS] = {4.0, 0.0, 4.2, 0.0, 0.0, 4.4},
                                        [WIDE_BOX] = {4.6, 0.0, 4.6, 0.9, -0.7, 4.6}};
    Model *model = model_create(boxes[scene]);
    Params *params = &model->input.params;
    params->rcoulomb_nm = params->rvdw_nm = 0.7;
    /* Neither force jumps at the cut-off, so rounding there does not show. */
    params->coulomb = scene == LONG_BONDS ? COULOMB_REACTION_FIELD : COULOMB_PME;
    params->lj_form = LJ_FORCE_SWITCH;
    params->rvdw_switch_nm = 0.55;

    const int32_t type = model_add_type(model, 0.2, 0.3), cmap = add_cmap(model);
    const int32_t across_corner = add_chain(model, type, cmap, -0.4, 0.0, 0.0);
    if (scene == LONG_BONDS) {
        const int32_t far = add_chain(model, type, cmap, 1.3, 0.4, 0.3);
        for (int k = 0; k < CHAIN_CARBONS; k++) {
            const int32_t ends[] = {across_corner + k, far + k, across_corner + k};
            model_add_term(model, TERM_BOND, ends + k % 2, (TermValues){{1.6, 500.0}});
        }
    } else if (scene != SMALLEST_BOX) {
        add_chain(model, type, cmap, 0.8, 1.3, 1.1);
    }
    if (scene == EMPTY_DOMAINS)
        add_droplet(model);
    else
        model_fill_with_water(model, scene == SKEWED_BOX ? FOUR_SITE_WATER : THREE_SITE_WATER,
                              scene == WIDE_BOX ? 0.57 : 0.34);
    return model;
}

bool next_grid(int cells[3], int n_ranks)
{
    for (int k = cells[0] == 0 ? 0 : (cells[0] - 1) * n_ranks + cells[1]; k < n_ranks * n_ranks; k++) {
        cells[0] = k / n_ranks + 1;
        cells[1] = k % n_ranks + 1;
        cells[2] = n_ranks / (cells[0] * cells[1]);
        if (cells[0] * cells[1] * cells[2] == n_ranks)
            return true;
    }
    return false;
}
