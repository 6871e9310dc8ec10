/* Whether the structure, the topology and the run parameters fit each other. */
#include "io/input_checks.h"

#include <string.h>

/* Positions then keep 2e-7 nm, and the cells of the pair search can be counted in 32 bits. */
#define LONGEST_BOX_NM 1000.0
#define LONGEST_BOX_CUTOFFS 2000.0

static void check_names(const System *system, const Gro *gro, InputFiles files, Remarks *remarks)
{
    int32_t n_different = 0, first = 0;
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (strncmp(gro->atom_names[i], system->names[system->labels[i].name], GRO_NAME_LENGTH) != 0 &&
            n_different++ == 0)
            first = i;
    if (n_different > 0) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, (Origin){files.structure, GRO_FIRST_ATOM_LINE + first},
                    "atom %d is named %s here and %s in %s; names differ for %d of the atoms", first + 1,
                    gro->atom_names[first], system->names[system->labels[first].name], files.topology, n_different);
        error_cure(warning, "list the [ molecules ] in the order of the structure; the topology's names are used");
    }
}

static Status check_box(const Gro *gro, const Params *params, const Mdp *mdp, Error *err)
{
    const Box box = gro->box;
    const double most_tilt = 0.5025; /* a half, and room for rounding */
    if (fabs(box.bx) > most_tilt * box.ax || fabs(box.cx) > most_tilt * box.ax || fabs(box.cy) > most_tilt * box.by) {
        error_cause(err, gro->box_origin, "the box is too skewed: a vector leans by more than half of an earlier one");
        error_cure(err, "add or subtract the earlier vector, which describes the same periodic system");
        return BAD_INPUT;
    }
    const double limit_nm = box_longest_cutoff(box);
    if (params->rlist_nm >= limit_nm) {
        const char *key = params->rcoulomb_nm >= limit_nm ? "rcoulomb" : "rlist";
        const Setting *radius = mdp_setting(mdp, key);
        error_cause(err, radius->origin, "%s = %g nm could reach two images of one atom in the box of %s:%d", key,
                    radius->real, gro->box_origin.file, gro->box_origin.line);
        error_cure(err, "enlarge the box, or make the cut-off shorter than %.4g nm if the force field allows",
                   limit_nm);
        return BAD_INPUT;
    }
    const double side_nm = fmax(box.ax, fmax(box.by, box.cz));
    const double longest_nm = fmin(LONGEST_BOX_NM, LONGEST_BOX_CUTOFFS * params->rcoulomb_nm);
    if (side_nm > longest_nm) {
        error_cause(err, gro->box_origin, "the box is %g nm long; with this cut-off, the limit is %g nm", side_nm,
                    longest_nm);
        error_cure(err, "make the box smaller");
        return BAD_INPUT;
    }
    return OK;
}

/* A molecule whose charge is whole but for the rounding of its atoms' charges counts as whole, lest the rounding add
 * up over many copies. */
static double net_charge_e(const System *system)
{
    const double rounding = 1e-6;
    double total = 0.0;
    for (int32_t m = 0; m < system->n_molecules; m++) {
        double sum = 0.0, size = 0.0;
        for (int32_t i = system->molecule_start[m]; i < system->molecule_start[m + 1]; i++) {
            sum += system->charge_e[i];
            size += fabs(system->charge_e[i]);
        }
        total += fabs(sum - round(sum)) <= rounding * size ? round(sum) : sum;
    }
    return total;
}

static void check_charges(const System *system, const Params *params, const Mdp *mdp, InputFiles files,
                          Remarks *remarks)
{
    const double negligible_e = 1e-4, net_e = net_charge_e(system);
    const bool pme = params->coulomb == COULOMB_PME;
    if (fabs(net_e) > negligible_e) {
        Error *remark = remarks_add(remarks, pme ? WARNING : NOTE);
        error_cause(remark, (Origin){files.topology, 0}, "the system has a net charge of %.6g e%s", net_e,
                    pme ? ", which PME offsets by a uniform background that can misplace ions" : "");
        error_cure(remark, "add counter-ions; if the charge is not a whole number, check the charges of the atoms");
    }
    bool charged = false;
    for (int32_t i = 0; i < system->n_atoms && !charged; i++)
        charged = system->charge_e[i] != 0.0;
    const Origin origin = mdp_setting(mdp, "coulombtype")->origin;
    if (pme && !charged) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, origin, "PME has nothing to compute, because no atom has a charge");
        error_cure(warning, "set coulombtype = Cut-off");
    } else if (params->coulomb == COULOMB_CUT && charged) {
        Error *note = remarks_add(remarks, NOTE);
        error_cause(note, origin, "a plain cut-off of electrostatics causes artefacts");
        error_cure(note, "set coulombtype = PME, unless the model asks for a cut-off");
    }
}

/* The mesh includes excluded pairs, and only the pair list takes them out again. */
static Status check_exclusions(const System *system, const Gro *gro, double cutoff_nm, Remarks *remarks, Error *err)
{
    const Lattice lattice = lattice_of(gro->box);
    float farthest_nm2 = 0.0f;
    int32_t pair[2] = {0};
    for (int32_t i = 0; i < system->n_atoms; i++)
        for (int64_t k = system->exclusion_start[i]; k < system->exclusion_start[i + 1]; k++) {
            const Vec3 d = separation(&lattice, gro->position[i], gro->position[system->excluded[k]]);
            if (vec_dot(d, d) > farthest_nm2) {
                farthest_nm2 = vec_dot(d, d);
                pair[0] = i;
                pair[1] = system->excluded[k];
            }
        }
    const double farthest_nm = sqrtf(farthest_nm2), safe_fraction = 0.9;
    if (farthest_nm <= safe_fraction * cutoff_nm)
        return OK;
    const bool beyond = farthest_nm >= cutoff_nm;
    Error *text = beyond ? err : remarks_add(remarks, WARNING);
    error_cause(text, (Origin){gro->box_origin.file, GRO_FIRST_ATOM_LINE + pair[0]},
                "atoms %d and %d exclude each other and are %.3f nm apart, but PME honours an exclusion only within "
                "the cut-off of %g nm",
                pair[0] + 1, pair[1] + 1, farthest_nm, cutoff_nm);
    error_cure(text, "check that the structure and its box belong to the topology, or lengthen rcoulomb");
    return beyond ? BAD_INPUT : OK;
}

Status input_check(const Input *input, const Gro *gro, const Mdp *mdp, InputFiles files, Remarks *remarks, Error *err)
{
    const Params *params = &input->params;
    check_names(&input->system, gro, files, remarks);
    TRY(check_box(gro, params, mdp, err));
    check_charges(&input->system, params, mdp, files, remarks);
    if (!gro->has_velocities && !params->generate_velocities && params->n_steps != 0) {
        Error *note = remarks_add(remarks, NOTE);
        error_cause(note, (Origin){files.structure, 0}, "the structure has no velocities, so the run starts at rest");
        error_cure(note, "set gen-vel = yes to start at a temperature");
    }
    return params->coulomb == COULOMB_PME ? check_exclusions(&input->system, gro, params->rcoulomb_nm, remarks, err)
                                          : OK;
}
