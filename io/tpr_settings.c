/* The run parameters in a .tpr file, turned back into the lines of an .mdp file. The calls follow the file's order. */
#include "io/tpr_settings.h"
#include "base/memory.h"
#include "io/mdp_alchemy.h"
#include "io/tpr_modules.h"

#include <inttypes.h>
#include <string.h>

/* The choices, in the order of their numbers in the file. */
#define NO_YES "no yes"
#define INTEGRATORS "md steep cg bd sd2 nm l-bfgs tpi tpic sd md-vv md-vv-avek mimic"
#define COULOMB_TYPES                                                                               \
    "Cut-off Reaction-Field Generalized-Reaction-Field PME Ewald P3M-AD Poisson Switch Shift User " \
    "Generalized-Born Reaction-Field-nec Encad-shift PME-User PME-Switch PME-User-Switch Reaction-Field-zero FMM"
#define MODIFIERS "Potential-shift Potential-shift None Potential-switch Exact-cutoff Force-switch"

enum { ENSEMBLE_NONE, ENSEMBLE_CONSTANT, ENSEMBLE_VARIABLE, N_ENSEMBLE_SETTINGS = 4 };
enum { STORED_SD = 9, STORED_EXTERNAL_POTENTIAL = 5 };
enum { MOST_PAIRS_NAMED = 16 }; /* of energy groups; one is enough for a refusal */

typedef struct {
    TprCursor *in;
    FILE *mdp;
    TprGroups *groups;
    bool has_bath;
    int ensemble_setting;
    double ensemble_k;
} Reader;

/* Writes the word that has this number, counted from 0. */
static int add_word(Reader *r, const char *words, int number)
{
    int k = 0;
    for (; k < number && strchr(words, ' '); k++)
        words = strchr(words, ' ') + 1;
    tpr_expect(r->in, k == number, "a setting has an unknown value");
    fprintf(r->mdp, " %.*s", (int)strcspn(words, " "), words);
    return k;
}

static void add_number(Reader *r, double value)
{
    fprintf(r->mdp, " %.15g", value);
}

static void start_line(Reader *r, const char *key)
{
    fprintf(r->mdp, "\n%s =", key);
}

static double put_number(Reader *r, const char *key, double value)
{
    start_line(r, key);
    add_number(r, value);
    return value;
}

static void put_integer(Reader *r, const char *key, int64_t value)
{
    fprintf(r->mdp, "\n%s = %" PRId64, key, value);
}

static void copy_int(Reader *r, const char *key)
{
    put_integer(r, key, tpr_int(r->in));
}

static double copy_real(Reader *r, const char *key)
{
    return put_number(r, key, tpr_real(r->in));
}

static void copy_double(Reader *r, const char *key)
{
    put_number(r, key, tpr_floating(r->in, sizeof(double)));
}

static int copy_choice(Reader *r, const char *key, const char *choices)
{
    start_line(r, key);
    return add_word(r, choices, tpr_int(r->in));
}

static bool copy_switch(Reader *r, const char *key)
{
    start_line(r, key);
    return add_word(r, NO_YES, tpr_bool(r->in));
}

static void read_mts(Reader *r)
{
    static const char forces[] = "longrange-nonbonded nonbonded pair dihedral angle pull awh";
    if (r->in->version < TPR_MTS || !copy_switch(r, "mts"))
        return;
    const size_t n_levels = tpr_count(r->in, 2 * (size_t)TPR_INT_BYTES);
    if (!tpr_expect(r->in, n_levels == 2, "multiple time stepping has other than two levels"))
        return;
    tpr_skip(r->in, 2, 0); /* the fast level */
    start_line(r, "mts-level2-forces");
    const uint32_t slow = (uint32_t)tpr_int(r->in);
    for (int bit = 0; bit < 32; bit++)
        if (slow >> bit & 1)
            add_word(r, forces, bit);
    copy_int(r, "mts-level2-factor");
}

static void read_run_control(Reader *r)
{
    TprCursor *in = r->in;
    copy_choice(r, "pbc", "xyz no xy screw");
    copy_switch(r, "periodic-molecules");
    r->has_bath = copy_choice(r, "integrator", INTEGRATORS) == STORED_SD;
    put_integer(r, "nsteps", tpr_int64(in));
    put_integer(r, "init-step", tpr_int64(in));
    copy_int(r, "simulation-part");
    read_mts(r);
    if (in->version >= TPR_MASS_REPARTITIONING)
        copy_real(r, "mass-repartition-factor");
    if (in->version >= TPR_ENSEMBLE_TEMPERATURE) {
        r->ensemble_setting = tpr_index(in, N_ENSEMBLE_SETTINGS);
        r->ensemble_k = tpr_real(in);
    }
    copy_int(r, "nstcalcenergy");
    copy_choice(r, "cutoff-scheme", "Verlet Group");
    tpr_skip(in, 1, 0);
    copy_int(r, "nstlist");
    tpr_skip(in, 1, 1); /* and rtpi */
    copy_int(r, "nstcomm");
    copy_choice(r, "comm-mode", "Linear Angular None Linear-acceleration-correction");
    copy_int(r, "nstcgsteep");
    tpr_skip(in, 1, 0); /* nbfgscorr */
    static const char *const outputs[] = {"nstlog", "nstxout", "nstvout", "nstfout", "nstenergy", "nstxout-compressed"};
    for (size_t i = 0; i < COUNT(outputs); i++)
        copy_int(r, outputs[i]);
    copy_double(r, "tinit");
    copy_double(r, "dt");
    copy_real(r, "compressed-x-precision");
}

/* An rlist that follows from a tolerance is for lists other than tarn's. grompp also sets one by itself, where it finds
 * no temperature, and that may be too long for the box. */
static void read_buffer(Reader *r, Box box, Remarks *remarks)
{
    TprCursor *in = r->in;
    const double tolerance = tpr_real(in);
    put_number(r, "verlet-buffer-pressure-tolerance", in->version >= TPR_PRESSURE_TOLERANCE ? tpr_real(in) : -1.0);
    const double rlist_nm = tpr_real(in);
    if (tolerance < 0.0 && box_volume(box) > 0.0 && rlist_nm >= box_longest_cutoff(box)) {
        error_cause(remarks_add(remarks, NOTE), in->origin,
                    "rlist = %g nm is too long for the box, so the default verlet-buffer-tolerance sets the buffer",
                    rlist_nm);
        return;
    }
    put_number(r, "verlet-buffer-tolerance", tolerance);
    if (tolerance < 0.0)
        put_number(r, "rlist", rlist_nm);
}

static void read_pair_forces(Reader *r)
{
    TprCursor *in = r->in;
    tpr_skip(in, 1, 0);
    copy_choice(r, "coulombtype", COULOMB_TYPES);
    copy_choice(r, "coulomb-modifier", MODIFIERS);
    copy_real(r, "rcoulomb-switch");
    copy_real(r, "rcoulomb");
    copy_choice(r, "vdwtype", "Cut-off Switch Shift User Encad-shift PME");
    copy_choice(r, "vdw-modifier", MODIFIERS);
    copy_real(r, "rvdw-switch");
    copy_real(r, "rvdw");
    copy_choice(r, "DispCorr", "no EnerPres Ener AllEnerPres AllEner");
    copy_real(r, "epsilon-r");
    copy_real(r, "epsilon-rf");
    tpr_skip(in, 0, 1); /* table-extension */
    copy_real(r, "fourierspacing");
    copy_int(r, "fourier-nx");
    copy_int(r, "fourier-ny");
    copy_int(r, "fourier-nz");
    copy_int(r, "pme-order");
    copy_real(r, "ewald-rtol");
    tpr_skip(in, 0, 1); /* ewald-rtol-lj */
    copy_choice(r, "ewald-geometry", "3d 3dc");
    copy_real(r, "epsilon-surface");
    tpr_skip(in, 1, 0); /* lj-pme-comb-rule */
}

/* Of a stored 3 by 3 matrix, the elements that the digits name. */
static void copy_matrix(Reader *r, const char *key, const char *elements)
{
    double matrix[9];
    for (size_t i = 0; i < COUNT(matrix); i++)
        matrix[i] = tpr_real(r->in);
    start_line(r, key);
    for (; *elements; elements++)
        add_number(r, matrix[*elements - '0']);
}

static void read_coupling(Reader *r, TprAnchors *anchors)
{
    static const char *const elements_of_shape[] = {"0", "08", "048125", "08"};
    static const ReferenceScaling scalings[] = {REFERENCES_FIXED, REFERENCES_SCALE_ALL, REFERENCES_SCALE_COM};
    TprCursor *in = r->in;
    copy_switch(r, "continuation");
    r->has_bath |= copy_choice(r, "tcoupl", "no Berendsen Nose-Hoover yes Andersen Andersen-massive V-rescale") != 0;
    copy_switch(r, "print-nose-hoover-chain-variables");
    copy_int(r, "nsttcouple");
    const bool barostat = copy_choice(r, "pcoupl", "no Berendsen Parrinello-Rahman Isotropic MTTK C-rescale") != 0;
    const int shape = copy_choice(r, "pcoupltype", "isotropic semiisotropic anisotropic surface-tension");
    copy_int(r, "nstpcouple");
    copy_real(r, "tau-p");
    copy_matrix(r, "ref-p", barostat ? elements_of_shape[shape] : "");
    copy_matrix(r, "compressibility", barostat ? elements_of_shape[shape] : "");
    anchors->scaling = scalings[copy_choice(r, "refcoord-scaling", "no all com")];
    anchors->n_centres = in->version >= TPR_SEVERAL_CENTRES ? (size_t)tpr_index(in, COUNT(anchors->centres[0]) + 1) : 1;
    for (int state = 0; state < N_END_STATES; state++)
        for (size_t c = 0; c < anchors->n_centres; c++)
            tpr_vector(in, anchors->centres[state][c]);
    tpr_skip(in, 0, 1); /* shake-tol */
}

/* Each vector is followed by the flags of all. One without its flag was filled in, and will be again. That of the
 * temperature never has a flag, and is always written, so that nothing else is taken for the only vector. */
static void read_lambda_vectors(Reader *r)
{
    TprCursor *in = r->in;
    const size_t n_states = tpr_count(in, N_LAMBDAS * sizeof(double));
    for (int kind = 0; kind < N_LAMBDAS && n_states > 0; kind++) {
        TprCursor values = *in;
        tpr_take(in, n_states, sizeof(double));
        const unsigned char *is_separate = tpr_take(in, N_LAMBDAS, 1);
        if (!is_separate || (!is_separate[kind] && kind != LAMBDA_TEMPERATURE))
            continue;
        start_line(r, lambda_vector_key((LambdaKind)kind));
        for (size_t state = 0; state < n_states; state++)
            add_number(r, tpr_widened_real(&values));
        tpr_expect(in, !values.fault, values.fault);
    }
}

static bool read_free_energy(Reader *r, bool *is_on)
{
    TprCursor *in = r->in;
    *is_on = copy_choice(r, "free-energy", "no yes yes yes expanded") != 0;
    copy_int(r, "init-lambda-state");
    copy_double(r, "init-lambda");
    copy_double(r, "delta-lambda");
    read_lambda_vectors(r);
    copy_real(r, "sc-alpha");
    copy_int(r, "sc-power");
    copy_real(r, "sc-r-power");
    copy_real(r, "sc-sigma");
    copy_switch(r, "sc-coul");
    copy_int(r, "nstdhdl");
    copy_choice(r, "separate-dhdl-file", "yes no");
    copy_choice(r, "dhdl-derivatives", "yes no");
    copy_int(r, "dh-hist-size");
    copy_double(r, "dh-hist-spacing");
    copy_choice(r, "dhdl-print-energy", "no total potential total");
    if (in->version >= TPR_GAPSYS) {
        copy_choice(r, "sc-function", "beutler gapsys");
        copy_real(r, "sc-gapsys-scale-linpoint-lj");
        copy_real(r, "sc-gapsys-scale-linpoint-q");
        copy_real(r, "sc-gapsys-sigma-lj");
    }
    copy_int(r, "calc-lambda-neighbors");
    if (copy_switch(r, "simulated-tempering"))
        return false;
    return !tpr_bool(in); /* an expanded ensemble */
}

static void copy_reals(Reader *r, const char *key, size_t n)
{
    start_line(r, key);
    for (size_t i = 0; i < n; i++)
        add_number(r, tpr_real(r->in));
}

/* The file has no names for these groups. Atoms that lie outside the system are refused with the other settings. */
static void read_pull_group(Reader *r, int number)
{
    TprCursor *in = r->in;
    Groups *named = &r->groups->named;
    KeyName name = mdp_key("pull-group#", number);
    for (int other = number; groups_find(named, name.text);)
        name = mdp_key("pull-group#", other += MAX_PULL_GROUPS);
    Group *group = groups_add(named, name.text, in->origin);
    for (size_t i = 0, n = tpr_count(in, TPR_INT_BYTES); i < n; i++)
        group_add_atom(group, tpr_index(in, INT32_MAX));
    fprintf(r->mdp, "\npull-group%d-name = %s", number, name.text);
    copy_reals(r, mdp_key("pull-group#-weights", number).text, tpr_count(in, in->real_bytes));
    const int64_t pbc_atom = tpr_int(in);
    put_integer(r, mdp_key("pull-group#-pbcatom", number).text, pbc_atom < 0 ? -1 : pbc_atom + 1);
}

static void read_pull_coordinate(Reader *r, int number)
{
    static const char kinds[] = "umbrella constraint constant-force flat-bottom flat-bottom-high external-potential";
    static const char geometries[] =
        "distance direction cylinder direction-periodic direction-relative angle dihedral angle-axis transformation";
    TprCursor *in = r->in;
    if (copy_choice(r, mdp_key("pull-coord#-type", number).text, kinds) == STORED_EXTERNAL_POTENTIAL)
        tpr_string(in);
    copy_choice(r, mdp_key("pull-coord#-geometry", number).text, geometries);
    start_line(r, mdp_key("pull-coord#-groups", number).text);
    for (size_t g = 0, n = tpr_count(in, TPR_INT_BYTES); g < n; g++)
        add_number(r, tpr_int(in));
    start_line(r, mdp_key("pull-coord#-dim", number).text);
    for (int d = 0; d < 3; d++)
        add_word(r, "N Y", tpr_int(in));
    if (in->version >= TPR_PULL_EXPRESSIONS)
        tpr_string(in);
    copy_reals(r, mdp_key("pull-coord#-origin", number).text, 3);
    copy_reals(r, mdp_key("pull-coord#-vec", number).text, 3);
    tpr_bool(in); /* start: grompp has added the first value */
    static const char *const keys[] = {"pull-coord#-init", "pull-coord#-rate", "pull-coord#-k", "pull-coord#-kB"};
    for (size_t k = 0; k < COUNT(keys); k++)
        copy_real(r, mdp_key(keys[k], number).text);
}

/* Returns false past a limit. */
static bool read_pull(Reader *r)
{
    TprCursor *in = r->in;
    if (!copy_switch(r, "pull"))
        return true;
    const int64_t n_groups = (int64_t)tpr_count(in, TPR_INT_BYTES),
                  n_coordinates = (int64_t)tpr_count(in, TPR_INT_BYTES);
    put_integer(r, "pull-ngroups", n_groups - 1);
    put_integer(r, "pull-ncoords", n_coordinates);
    if (n_groups > MAX_PULL_GROUPS || n_coordinates > MAX_PULL_COORDINATES)
        return false;
    copy_real(r, "pull-cylinder-r");
    copy_real(r, "pull-constr-tol");
    copy_switch(r, "pull-print-com");
    copy_switch(r, "pull-print-ref-value");
    copy_switch(r, "pull-print-components");
    copy_int(r, "pull-nstxout");
    copy_int(r, "pull-nstfout");
    copy_switch(r, "pull-pbc-ref-prev-step-com");
    tpr_skip(in, 3, 0); /* group 0, without atoms or weights */
    for (int number = 1; number < n_groups; number++)
        read_pull_group(r, number);
    for (int number = 1; number <= n_coordinates; number++)
        read_pull_coordinate(r, number);
    copy_switch(r, "pull-xout-average");
    copy_switch(r, "pull-fout-average");
    return true;
}

static void read_solvers(Reader *r)
{
    TprCursor *in = r->in;
    copy_choice(r, "disre", "no simple ensemble");
    tpr_skip(in, 3, 4); /* more about distance and orientation restraints */
    tpr_take(in, 1, 1);
    copy_real(r, "emstep");
    copy_real(r, "emtol");
    tpr_take(in, 1, 1);
    tpr_skip(in, 4, 3); /* shells, SHAKE, LINCS and bd-fric */
    put_integer(r, "ld-seed", tpr_int64(in));
    copy_matrix(r, "deform", "048367");
    copy_real(r, "cos-acceleration");
    tpr_skip(in, 4, 4); /* userint and userreal */
}

static void put_names(Reader *r, const char *key, TprPurpose purpose)
{
    const TprGroupList *list = &r->groups->lists[purpose];
    start_line(r, key);
    for (size_t g = 0; g < list->n; g++)
        fprintf(r->mdp, " %s", list->names[g]);
}

/* A value for each temperature group. Returns that of the named groups if they agree, and otherwise -1. */
static double copy_for_baths(Reader *r, const char *key, size_t n_baths)
{
    double common = -1.0;
    start_line(r, key);
    for (size_t g = 0; g < n_baths; g++) {
        const double value = tpr_real(r->in);
        if (g < r->groups->lists[TPR_TEMPERATURE_GROUPS].n) {
            add_number(r, value);
            common = g == 0 || value == common ? value : -1.0;
        }
    }
    return common;
}

/* Returns whether any group is annealed. */
static bool read_annealing(Reader *r, size_t n_baths)
{
    TprCursor *in = r->in, ahead = *in;
    bool annealed = false;
    for (size_t g = 0; g < n_baths; g++)
        annealed |= tpr_int(&ahead) != 0;
    const size_t n_listed = annealed ? r->groups->lists[TPR_TEMPERATURE_GROUPS].n : 0;
    start_line(r, "annealing");
    for (size_t g = 0; g < n_listed; g++)
        add_word(r, "no single periodic", tpr_int(in));
    tpr_skip(in, n_baths - n_listed, 0);
    size_t n_points[MAX_TPR_GROUPS] = {0};
    start_line(r, "annealing-npoints");
    for (size_t g = 0; g < n_baths; g++) {
        n_points[g] = tpr_count(in, 2 * in->real_bytes);
        if (g < n_listed)
            add_number(r, (double)n_points[g]);
    }
    /* Each group has its times, then its temperatures, so the stretch is read twice. */
    const unsigned char *points = in->at;
    for (size_t column = 0; column < 2; column++) {
        start_line(r, column == 0 ? "annealing-time" : "annealing-temp");
        in->at = points;
        for (size_t g = 0; g < n_baths; g++)
            for (size_t i = 0; i < 2 * n_points[g] && !in->fault; i++) {
                const double value = tpr_real(in);
                if (g < n_listed && i / n_points[g] == column)
                    add_number(r, value);
            }
    }
    return annealed;
}

/* grompp stores what `auto` came to. Only what it could not have come to was asked for. */
static void put_ensemble(Reader *r, double common_k, bool annealed)
{
    if (r->ensemble_setting == ENSEMBLE_CONSTANT && (!r->has_bath || annealed || r->ensemble_k != common_k)) {
        fputs("\nensemble-temperature-setting = constant", r->mdp);
        put_number(r, "ensemble-temperature", r->ensemble_k);
    } else if (r->ensemble_setting == ENSEMBLE_VARIABLE && !annealed) {
        fputs("\nensemble-temperature-setting = variable", r->mdp);
    }
}

static void read_freezing(Reader *r, size_t n_stored)
{
    put_names(r, "freezegrps", TPR_FREEZE_GROUPS);
    start_line(r, "freezedim");
    const size_t n_listed = r->groups->lists[TPR_FREEZE_GROUPS].n;
    for (size_t i = 0; i < 3 * n_listed; i++)
        add_word(r, "N Y", tpr_int(r->in));
    tpr_skip(r->in, 3 * (n_stored - n_listed), 0);
}

static void read_energy_group_pairs(Reader *r, size_t n_stored)
{
    static const char *const keys[] = {"energygrp-excl", "energygrp-table"}; /* by the bit */
    const TprGroupList *list = &r->groups->lists[TPR_ENERGY_GROUPS];
    put_names(r, "energygrps", TPR_ENERGY_GROUPS);
    const unsigned char *flags = r->in->at;
    for (size_t bit = 0; bit < COUNT(keys); bit++) {
        start_line(r, keys[bit]);
        r->in->at = flags;
        for (size_t i = 0, n_named = 0; i < n_stored; i++)
            for (size_t j = 0; j < n_stored; j++)
                if (((uint32_t)tpr_int(r->in) >> bit & 1) && i <= j && j < list->n && n_named++ < MOST_PAIRS_NAMED)
                    fprintf(r->mdp, " %s %s", list->names[i], list->names[j]);
    }
}

/* The settings and the topology both count the groups. Walls add energy groups to the former alone. */
static size_t count_groups(Reader *r, TprPurpose purpose)
{
    const size_t n = (size_t)tpr_index(r->in, MAX_TPR_GROUPS + 1), n_named = r->groups->lists[purpose].n;
    return tpr_expect(r->in, n >= n_named, "groups lack their settings") ? n : n_named;
}

static void read_groups(Reader *r)
{
    TprCursor *in = r->in;
    const size_t n_baths = count_groups(r, TPR_TEMPERATURE_GROUPS);
    tpr_skip(in, 1, 0); /* nh-chain-length, which is 1 with leap-frog */
    const bool accelerates = in->version < TPR_ACCELERATION_DROPPED || in->version >= TPR_ACCELERATION_RESTORED;
    const size_t n_accelerated = accelerates ? tpr_count(in, 3 * in->real_bytes) : 0;
    const size_t n_frozen = count_groups(r, TPR_FREEZE_GROUPS), n_energy_groups = count_groups(r, TPR_ENERGY_GROUPS);
    tpr_skip(in, 0, n_baths); /* the degrees of freedom, which follow from the system */
    put_names(r, "tc-grps", TPR_TEMPERATURE_GROUPS);
    const double common_k = copy_for_baths(r, "ref-t", n_baths);
    copy_for_baths(r, "tau-t", n_baths);
    read_freezing(r, n_frozen);
    start_line(r, "accelerate");
    for (size_t i = 0; i < 3 * n_accelerated; i++)
        add_number(r, tpr_real(in));
    read_energy_group_pairs(r, n_energy_groups);
    put_ensemble(r, common_k, read_annealing(r, n_baths));
    put_names(r, "comm-grps", TPR_DRIFT_GROUPS);
    put_names(r, "compressed-x-grps", TPR_COMPRESSED_GROUPS);
}

bool tpr_read_settings(TprCursor *in, TprGroups *groups, Box box, FILE *mdp, TprAnchors *anchors, Remarks *remarks)
{
    Reader reader = {.in = in, .mdp = mdp, .groups = groups}, *r = &reader;
    in->part = "run parameters";
    read_run_control(r);
    read_buffer(r, box, remarks);
    read_pair_forces(r);
    read_coupling(r, anchors);
    if (!read_free_energy(r, &anchors->has_state_b))
        return false;
    read_solvers(r);
    if (!read_pull(r) || copy_switch(r, "awh") || copy_switch(r, "rotation"))
        return false;
    if (tpr_bool(in)) /* IMD-group, which acts only with mdrun's flags for it */
        tpr_skip(in, tpr_count(in, TPR_INT_BYTES), 0);
    read_groups(r);
    copy_int(r, "nwall");
    tpr_skip(in, 3, 4); /* more about walls */
    if (copy_choice(r, "swapcoords", "no X Y Z") != 0 || copy_switch(r, "QMMM"))
        return false;
    tpr_skip(in, 2, 1); /* more about QMMM */
    fputc('\n', mdp);
    tpr_read_modules(in, mdp);
    tpr_expect(in, in->at == in->end, "data follow the last setting");
    return true;
}
