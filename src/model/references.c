#include "model/references.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static int group_of(const System *system, int32_t atom)
{
    return system->drift_group ? system->drift_group[atom] : 0;
}

/* As in grompp, a molecule with a restraint, even one of no strength, counts with all of its atoms. */
static void find_centres(References *references)
{
    const System *system = references->system;
    bool *restrained = NEW(bool, system->n_atoms);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
        for (size_t t = 0; term_arity(kind) == 1 && t < system->terms[kind].n; t++)
            restrained[system->terms[kind].atoms[t]] = true;
    double mass_u[MAX_GROUPS + 1] = {0};
    for (int32_t m = 0; m < system->n_molecules; m++) {
        const int32_t first = system->molecule_start[m], end = system->molecule_start[m + 1];
        const bool listed = system->lists_restraints && system->lists_restraints[m];
        if (!listed && !memchr(restrained + first, true, (size_t)(end - first)))
            continue;
        for (int32_t i = first; i < end; i++) {
            mass_u[group_of(system, i)] += system->mass_u[i];
            for (int d = 0; d < 3; d++)
                references->centre_nm[group_of(system, i)][d] += system->mass_u[i] * references->place_nm[i][d];
        }
    }
    for (int g = 0; g <= MAX_GROUPS; g++)
        for (int d = 0; d < 3 && mass_u[g] > 0.0; d++)
            references->centre_nm[g][d] /= mass_u[g];
    free(restrained);
}

static void init(References *references, const System *system, const Params *params, bool differs)
{
    *references = (References){
        .system = system, .params = params, .place_nm = differs ? system->reference_b_nm : system->reference_nm};
    if (!system->reference_nm || params->reference_scaling != REFERENCES_SCALE_COM)
        return;
    if (params->n_reference_centres == 0)
        find_centres(references);
    const double(*stated_nm)[3] = differs ? params->reference_centre_b_nm : params->reference_centre_nm;
    for (int g = 0; g <= MAX_GROUPS && params->n_reference_centres > 0; g++)
        memcpy(references->centre_nm[g], stated_nm[MIN(g, params->n_reference_centres - 1)], sizeof *stated_nm);
}

void references_init(References *references, const System *system, const Params *params)
{
    init(references, system, params, false);
}

void references_init_b(References *references, const System *system, const Params *params)
{
    init(references, system, params, system->reference_b_nm);
}

void reference_values(const References *references, int32_t atom, double anchor[3], double offset_nm[3])
{
    const Params *params = references->params;
    const double *place_nm = references->place_nm[atom];
    const double *x = params->reference_scaling == REFERENCES_SCALE_ALL
                          ? place_nm
                          : references->centre_nm[group_of(references->system, atom)];
    const Box r = params->reference_scaling == REFERENCES_FIXED ? (Box){0} : box_inverse(params->reference_box);
    anchor[0] = x[0] * r.ax + x[1] * r.bx + x[2] * r.cx;
    anchor[1] = x[1] * r.by + x[2] * r.cy;
    anchor[2] = x[2] * r.cz;
    for (int d = 0; d < 3; d++)
        offset_nm[d] = place_nm[d] - x[d];
}
