/* Whether the first state, the topology and the run parameters fit each other. */
#include "io/input_checks.h"
#include "base/memory.h"
#include "io/mdp_alchemy.h"
#include "io/mdp_coupling.h"
#include "io/mdp_groups.h"
#include "model/end_state.h"

#include <stdlib.h>
#include <string.h>

void check_names(const System *system, const Structure *structure, const char *topology, Remarks *remarks)
{
    int32_t n_different = 0, first = 0;
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (strncmp(structure->atoms[i].name, system->names[system->labels[i].name], (size_t)structure->name_length) !=
                0 &&
            n_different++ == 0)
            first = i;
    if (n_different > 0) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, (Origin){structure->count_origin.file, structure->atoms[first].line},
                    "atom %d is named %s here and %s in %s; names differ for %d of the atoms", first + 1,
                    structure->atoms[first].name, system->names[system->labels[first].name], topology, n_different);
        error_cure(warning, "list the [ molecules ] in the order of the structure; the topology's names are used");
    }
}

/* A molecule whose charge is whole but for the rounding of its atoms' charges counts as whole, lest the rounding add
 * up over many copies. */
static double net_charge_e(const System *system, int state)
{
    const double rounding = 1e-6;
    double total = 0.0;
    size_t next = 0;
    for (int32_t m = 0; m < system->n_molecules; m++) {
        double sum = 0.0, size = 0.0;
        for (int32_t i = system->molecule_start[m]; i < system->molecule_start[m + 1]; i++) {
            const bool perturbed = next < system->n_perturbed && system->perturbed[next].atom == i;
            const double charge_e = perturbed ? system->perturbed[next++].charge_e[state] : system->charge_e[i];
            sum += charge_e;
            size += fabs(charge_e);
        }
        total += fabs(sum - round(sum)) <= rounding * size ? round(sum) : sum;
    }
    return total;
}

static void check_charges(const System *system, const char *topology, Mdp *mdp)
{
    mdp_next_topic(mdp);
    const double negligible_e = 1e-4;
    const double net_e[N_END_STATES] = {net_charge_e(system, STATE_A), net_charge_e(system, STATE_B)};
    const bool differs = fabs(net_e[STATE_B] - net_e[STATE_A]) > negligible_e;
    const bool pme = mdp_is(mdp, "coulombtype", "PME");
    for (int state = STATE_A; state <= (differs ? STATE_B : STATE_A); state++) {
        if (fabs(net_e[state]) <= negligible_e)
            continue;
        Error *remark = mdp_new_remark(mdp, pme ? WARNING : NOTE);
        error_cause(remark, (Origin){topology, 0}, "the system has a net charge of %.6g e%s%s", net_e[state],
                    !differs           ? ""
                    : state == STATE_A ? " in state A"
                                       : " in state B",
                    pme ? ", which PME offsets by a uniform background that can misplace ions" : "");
        error_cure(remark, "add counter-ions; if the charge is not a whole number, check the charges of the atoms");
    }
    bool charged = false;
    for (int32_t i = 0; i < system->n_atoms && !charged; i++)
        charged = system->charge_e[i] != 0.0;
    for (size_t p = 0; p < system->n_perturbed && !charged; p++)
        charged = system->perturbed[p].charge_e[STATE_A] != 0.0 || system->perturbed[p].charge_e[STATE_B] != 0.0;
    if (pme && !charged)
        error_cure(mdp_remark(mdp, WARNING, "coulombtype", "PME has nothing to compute, because no atom has a charge"),
                   "set coulombtype = Cut-off");
    else if (mdp_is(mdp, "coulombtype", "Cut-off") && charged)
        error_cure(mdp_remark(mdp, NOTE, "coulombtype", "a plain cut-off of electrostatics causes artefacts"),
                   "set coulombtype = PME, unless the model asks for a cut-off");
}

bool has_position_restraints(const System *system)
{
    return system->terms[TERM_POSITION_RESTRAINT].n + system->terms[TERM_FLAT_BOTTOMED].n > 0;
}

/* Bit d: some atom is restrained along x, y or z. */
static int restrained_directions(const System *system)
{
    /* By the geometry's number: a sphere, a cylinder along z, three layers, three cylinders. */
    static const int flat_bottomed[] = {0, 7, 3, 1, 2, 4, 6, 5, 3};
    const TermList *springs = &system->terms[TERM_POSITION_RESTRAINT], *wells = &system->terms[TERM_FLAT_BOTTOMED];
    int directions = 0;
    for (size_t t = 0; t < springs->n; t++)
        for (int d = 0; d < 3; d++)
            directions |= (system->term_values[springs->values[t]].value[d] != 0.0) << d;
    for (size_t t = 0; t < wells->n; t++) {
        const double *value = system->term_values[wells->values[t]].value;
        if (value[2] != 0.0 && value[0] >= 0.0 && (size_t)value[0] < COUNT(flat_bottomed))
            directions |= flat_bottomed[(size_t)value[0]];
    }
    return directions;
}

static int frozen_directions(const System *system)
{
    int frozen = 0;
    for (int32_t i = 0; system->frozen && i < system->n_atoms; i++)
        frozen |= system->frozen[i];
    return frozen;
}

static void check_drift(const System *system, const Params *params, Mdp *mdp)
{
    const int64_t harmless_steps = 10;
    const bool restrained = restrained_directions(system) == ALL_DIRECTIONS;
    mdp_next_topic(mdp);
    mdp_rests_on(mdp, "freezegrps");
    mdp_rests_on(mdp, "freezedim");
    const char *key = mdp_is(mdp, "comm-mode", "None") ? "comm-mode" : "nstcomm";
    if (params->nstcomm > 0 && restrained)
        mdp_remark(mdp, NOTE, "comm-mode",
                   "the centre of mass is stopped although position restraints pull on it; "
                   "while equilibrating, that is harmless");
    if (params->nstcomm == 0 && mdp_is(mdp, "integrator", "md") && params->n_steps > harmless_steps && !restrained &&
        frozen_directions(system) != ALL_DIRECTIONS)
        error_cure(mdp_remark(mdp, WARNING, key,
                              "the motion of the centre of mass is never removed, so it can gather kinetic energy"),
                   "set comm-mode = Linear and nstcomm = %d", USUAL_INTERVAL);
}

static void check_restraints_against_barostat(const System *system, const Params *params, Mdp *mdp)
{
    mdp_next_topic(mdp);
    if (mdp_is(mdp, "pcoupl", "Parrinello-Rahman") && has_position_restraints(system))
        error_cure(mdp_remark(mdp, NOTE, "pcoupl", "Parrinello-Rahman can be unstable with position restraints"),
                   "set pcoupl = C-rescale");
    const double *per_bar = params->compressibilities_per_bar;
    const int yielding = (per_bar[XX] != 0.0 || per_bar[XY] != 0.0 || per_bar[XZ] != 0.0) |
                         (per_bar[YY] != 0.0 || per_bar[XY] != 0.0 || per_bar[YZ] != 0.0) << 1 |
                         (per_bar[ZZ] != 0.0 || per_bar[XZ] != 0.0 || per_bar[YZ] != 0.0) << 2;
    if (mdp_is(mdp, "refcoord-scaling", "no") && (yielding & restrained_directions(system)))
        error_cure(mdp_remark(mdp, WARNING, "pcoupl",
                              "the barostat scales the box, but not the places to which atoms are restrained"),
                   "set refcoord-scaling = com or all");
}

static void check_pull_against_space(const System *system, Mdp *mdp)
{
    const int held = system->pull ? frozen_directions(system) | restrained_directions(system) : 0;
    for (int c = 0; system->pull && c < system->pull->n_coordinates; c++) {
        const PullCoordinate *coordinate = &system->pull->coordinates[c];
        const bool *axes = coordinate->uses_axis;
        if ((coordinate->groups[0] != 0 && coordinate->groups[1] != 0) ||
            !((axes[0] | axes[1] << 1 | axes[2] << 2) & ~held))
            continue;
        const KeyName key = mdp_key("pull-coord#-groups", c + 1);
        mdp_next_topic(mdp);
        mdp_rests_on(mdp, key.text);
        error_cure(mdp_remark(mdp, WARNING, key.text,
                              "%s pulls against a fixed point, but nothing holds the rest of the system in place",
                              key.text),
                   "pull against a second group, or restrain or freeze some atoms");
        return;
    }
}

/* tarn's solver could, but a run that grompp refuses is refused. */
static void check_shake(const System *system, Mdp *mdp)
{
    const char *const key = "constraint-algorithm", *const cure = "set constraint-algorithm = LINCS";
    mdp_next_topic(mdp);
    if (!mdp_is(mdp, key, "SHAKE") || system->n_constraints + system->n_settles == 0)
        return;
    if (system->n_constraints > 0 && mdp_real(mdp, "shake-tol") <= 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "shake-tol", "shake-tol must be above 0"), "remove the line");
    if (mdp_is(mdp, "integrator", "cg"))
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s = SHAKE does not go with integrator = cg", key), "%s", cure);
    if (mdp_is(mdp, "periodic-molecules", "yes"))
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s = SHAKE does not go with periodic molecules", key), "%s", cure);
}

void check_system(const System *system, const Params *params, const char *topology, Mdp *mdp)
{
    check_charges(system, topology, mdp);
    check_drift(system, params, mdp);
    check_restraints_against_barostat(system, params, mdp);
    check_shake(system, mdp);
    check_pull_against_space(system, mdp);
    if (system->n_perturbed > 0)
        mdp_check_extrapolation(params, mdp);
}

static bool *mark_perturbed(const System *system)
{
    bool *is_perturbed = NEW(bool, system->n_atoms);
    for (size_t p = 0; p < system->n_perturbed; p++)
        is_perturbed[system->perturbed[p].atom] = true;
    return is_perturbed;
}

/* The mesh includes excluded pairs, and only the pair list takes them out again. Perturbed atoms have a list of their
 * own. */
void check_exclusions(const Input *input, const char *path, const StructureAtom *atoms, Mdp *mdp)
{
    mdp_next_topic(mdp);
    if (!mdp_is(mdp, "coulombtype", "PME"))
        return;
    const System *system = &input->system;
    const Position *position = input->state.position;
    const Lattice lattice = lattice_of(input->state.globals.box);
    float farthest_nm2 = 0.0f;
    int32_t pair[2] = {0};
    bool *is_perturbed = mark_perturbed(system);
    for (int32_t i = 0; i < system->n_atoms; i++)
        for (int64_t k = system->exclusion_start[i]; k < system->exclusion_start[i + 1]; k++) {
            const Vec3 d = separation(&lattice, position[i], position[system->excluded[k]]);
            if (vec_dot(d, d) > farthest_nm2 && !is_perturbed[i] && !is_perturbed[system->excluded[k]]) {
                farthest_nm2 = vec_dot(d, d);
                pair[0] = i;
                pair[1] = system->excluded[k];
            }
        }
    free(is_perturbed);
    const double farthest_nm = sqrtf(farthest_nm2), cutoff_nm = mdp_real(mdp, "rcoulomb"), safe_fraction = 0.9;
    if (farthest_nm <= safe_fraction * cutoff_nm)
        return;
    /* A minimiser may well bring them closer. */
    const bool beyond = farthest_nm >= cutoff_nm, moving = mdp_is(mdp, "integrator", "md, sd");
    Error *text = mdp_new_remark(mdp, beyond && moving ? PROBLEM : beyond || moving ? WARNING : NOTE);
    error_cause(text, (Origin){path, atoms ? atoms[pair[0]].line : 0},
                "atoms %d and %d exclude each other and are %.3f nm apart, but PME honours an exclusion only within "
                "the cut-off of %g nm",
                pair[0] + 1, pair[1] + 1, farthest_nm, cutoff_nm);
    error_cure(text, "check that the structure and its box belong to the topology, or lengthen rcoulomb");
}
