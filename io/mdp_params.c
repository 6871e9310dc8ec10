/* Turns the settings of an .mdp file into run parameters, by grompp's rules. */
#include "io/mdp_params.h"
#include "base/memory.h"
#include "io/mdp_alchemy.h"
#include "io/mdp_coupling.h"
#include "io/mdp_forces.h"
#include "io/spelling.h"

#include <inttypes.h>

/* A drawn seed has 31 bits, so that any mdp file can repeat it. */
static uint64_t resolve_seed(Setting *seed, uint64_t *entropy)
{
    *entropy = *entropy * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    if (seed->integer == -1)
        seed->integer = (int64_t)(*entropy >> 33);
    return (uint64_t)seed->integer;
}

static void set_integrator(Params *p, Mdp *mdp, uint64_t entropy)
{
    p->integrator = (Integrator)mdp_choice(mdp, "integrator", "md, sd, steep, cg");
    p->dt_ps = mdp_real(mdp, "dt") > 0.0 ? mdp_real(mdp, "dt") : 1.0; /* a minimiser's may be anything */
    p->t0_ps = mdp_real(mdp, "tinit");
    p->first_step = mdp_integer(mdp, "init-step");
    p->n_steps = mdp_integer(mdp, "nsteps");
    p->em_tolerance = mdp_real(mdp, "emtol");
    p->em_step_nm = mdp_real(mdp, "emstep");
    p->nstcgsteep = MAX(mdp_integer(mdp, "nstcgsteep"), 0);
    p->generate_k = mdp_real(mdp, "gen-temp");
    p->velocity_seed = resolve_seed(mdp_setting(mdp, "gen-seed"), &entropy);
    p->coupling_seed = resolve_seed(mdp_setting(mdp, "ld-seed"), &entropy);
}

static void set_start(Params *p, Mdp *mdp, bool seed_is_fixed)
{
    mdp_next_topic(mdp);
    p->continuation = mdp_is(mdp, "continuation", "yes");
    p->generate_velocities = mdp_is(mdp, "gen-vel", "yes");
    if (p->generate_velocities && p->continuation)
        error_cure(
            mdp_remark(mdp, PROBLEM, "gen-vel",
                       "gen-vel = yes would discard the velocities of the run that continuation = yes continues"),
            "set one of the two to no");
    if (p->integrator == INTEGRATOR_SD && p->continuation && seed_is_fixed)
        error_cure(mdp_remark(mdp, NOTE, "ld-seed", "with the ld-seed of the run before, sd would repeat its noise"),
                   "change the seed for each part, or set ld-seed = -1");
    if (mdp_integer(mdp, "nsteps") == 0 && !p->continuation)
        error_cure(mdp_remark(mdp, NOTE, "nsteps",
                              "with nsteps = 0, the energy is that of the structure after its constraints are applied"),
                   "set continuation = yes to evaluate the structure as it is");
}

static void set_bonds(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    p->constraints = (ConstraintChoice)mdp_choice(mdp, "constraints", "none, h-bonds, all-bonds, h-angles, all-angles");
    if (mdp_is(mdp, "morse", "yes") && p->constraints != CONSTRAIN_NONE)
        error_cure(mdp_remark(mdp, WARNING, "morse", "morse = yes does nothing for the bonds that are constrained"),
                   "set constraints = none, or morse = no");
    p->periodic_molecules = mdp_is(mdp, "periodic-molecules", "yes");
    const double right_angle = 90.0;
    if (mdp_real(mdp, "lincs-warnangle") > right_angle)
        error_cure(mdp_remark(mdp, WARNING, "lincs-warnangle", "lincs-warnangle is above 90 degrees"),
                   "remove the line, which tarn's solver does not need");
}

static void require_slow_steps(Mdp *mdp, const char *key)
{
    mdp_next_topic(mdp);
    const int64_t interval = mdp_integer(mdp, key), factor = mdp_integer(mdp, "mts-level2-factor");
    if (interval > 0 && interval % factor != 0)
        error_cure(mdp_remark(mdp, PROBLEM, key, "with mts, %s = %" PRId64 " falls on steps without the slow forces",
                              key, interval),
                   "make it a multiple of mts-level2-factor, %" PRId64, factor);
}

static int read_slow_forces(Mdp *mdp)
{
    static const struct {
        const char *name;
        int flag;
    } kinds[] = {{"longrange-nonbonded", SLOW_MESH},
                 {"nonbonded", SLOW_PAIRS},
                 {"pair", SLOW_PAIRS_14},
                 {"dihedral", SLOW_DIHEDRALS},
                 {"angle", SLOW_ANGLES},
                 {"pull", SLOW_PULL},
                 {"awh", 0}};
    Words words = mdp_words(mdp, "mts-level2-forces");
    int flags = 0;
    for (int w = 0; w < words.n; w++) {
        size_t k = 0;
        while (k < COUNT(kinds) && !same_word(words.word[w], kinds[k].name))
            k++;
        if (k < COUNT(kinds))
            flags |= kinds[k].flag;
        else
            error_cure(
                mdp_remark(mdp, PROBLEM, "mts-level2-forces", "mts-level2-forces has no choice '%s'", words.word[w]),
                "choose among: longrange-nonbonded, nonbonded, pair, dihedral, angle, pull");
    }
    mdp_words_destroy(&words);
    return flags;
}

static void set_multiple_steps(Params *p, Mdp *mdp)
{
    static const char *const own_keys[] = {"mts-levels", "mts-level2-forces", "mts-level2-factor"};
    static const char *const intervals[] = {"nstcalcenergy", "nstenergy", "nstlog", "nstfout"};
    mdp_next_topic(mdp);
    for (size_t k = 0; k < COUNT(own_keys); k++)
        if (same_word(mdp_setting(mdp, "mts")->text, "no") && mdp_setting(mdp, own_keys[k])->given)
            error_cure(mdp_remark(mdp, WARNING, own_keys[k], "%s has no effect, because mts is off", own_keys[k]),
                       "remove the settings that belong to mts");
    if (mdp_is(mdp, "mts", "no"))
        return;
    if (!mdp_is(mdp, "integrator", "md"))
        error_cure(mdp_remark(mdp, PROBLEM, "mts", "mts = yes works only with integrator = md"), "set mts = no");
    p->mts_factor = (int)mdp_integer(mdp, "mts-level2-factor");
    p->slow_forces = read_slow_forces(mdp);
    mdp_rests_on(mdp, "mts-level2-forces");
    if (mdp_is(mdp, "coulombtype", "PME, PME-Switch") && !(p->slow_forces & SLOW_MESH))
        error_cure(mdp_remark(mdp, PROBLEM, "mts-level2-forces", "with PME, the mesh must be among the slow forces"),
                   "add longrange-nonbonded to mts-level2-forces");
    for (size_t k = 0; k < COUNT(intervals); k++)
        require_slow_steps(mdp, intervals[k]);
    if (p->slow_forces & SLOW_PAIRS)
        require_slow_steps(mdp, "nstlist");
    if (p->alchemy.on)
        require_slow_steps(mdp, "nstdhdl");
    if (!mdp_is(mdp, "pull", "yes"))
        p->slow_forces &= ~SLOW_PULL;
    if (p->slow_forces & SLOW_PULL) {
        require_slow_steps(mdp, "pull-nstxout");
        require_slow_steps(mdp, "pull-nstfout");
    }
}

/* Energies are at hand only every nstcalcenergy steps. */
static int64_t raise_to_multiple(Mdp *mdp, const char *key, int64_t computed)
{
    Setting *written = mdp_setting(mdp, key);
    if (computed > 0 && written->integer % computed != 0) {
        written->integer += computed - written->integer % computed;
        error_cure(mdp_remark(mdp, WARNING, key, "%s is raised from %s to %" PRId64 ", a multiple of nstcalcenergy",
                              key, written->text, written->integer),
                   "make %s a multiple of nstcalcenergy (%" PRId64 ")", key, computed);
    }
    return written->integer;
}

static void set_energy_intervals(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    Setting *computed = mdp_setting(mdp, "nstcalcenergy");
    if (computed->integer == -1)
        computed->integer = USUAL_INTERVAL;
    if (!mdp_is(mdp, "integrator", "md, sd"))
        computed->integer = 1; /* a minimiser needs the energy at every step */
    const int64_t nstenergy = mdp_integer(mdp, "nstenergy"), nstdhdl = p->alchemy.on ? mdp_integer(mdp, "nstdhdl") : 0;
    const bool dhdl_first = nstdhdl > 0 && (nstenergy == 0 || nstdhdl < nstenergy);
    const int64_t shortest = dhdl_first ? nstdhdl : nstenergy;
    if (shortest > 0 && (computed->integer > shortest || (computed->integer == 0 && nstdhdl > 0))) {
        mdp_remark(mdp, NOTE, "nstcalcenergy", "nstcalcenergy is %s from %" PRId64 " to %s, %" PRId64,
                   computed->integer > 0 ? "lowered" : "changed", computed->integer,
                   dhdl_first ? "nstdhdl" : "nstenergy", shortest);
        computed->integer = shortest;
    }
    p->nstcalcenergy = computed->integer;
    p->nstenergy = raise_to_multiple(mdp, "nstenergy", computed->integer);
    if (p->alchemy.on)
        p->alchemy.nstdhdl = raise_to_multiple(mdp, "nstdhdl", computed->integer);
}

static void set_output(Params *p, Mdp *mdp)
{
    p->nstlog = mdp_integer(mdp, "nstlog");
    p->nstxout = mdp_integer(mdp, "nstxout");
    p->nstvout = mdp_integer(mdp, "nstvout");
    p->nstfout = mdp_integer(mdp, "nstfout");
    mdp_next_topic(mdp);
    p->nstxout_compressed = mdp_integer(mdp, "nstxout-compressed");
    p->compressed_precision = mdp_real(mdp, "compressed-x-precision");
    if (p->nstxout_compressed > 0 && p->compressed_precision <= 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "compressed-x-precision", "compressed-x-precision must be above 0"),
                   "give the steps a nanometre is divided into, such as 1000");
}

static void set_drift_removal(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    const int mode = mdp_choice(mdp, "comm-mode", "Linear, Angular, Linear-acceleration-correction");
    Setting *interval = mdp_setting(mdp, "nstcomm");
    if (mode < 0 || interval->integer == 0)
        return;
    if (interval->integer < 0) {
        interval->integer = -interval->integer;
        error_cure(
            mdp_remark(mdp, WARNING, "nstcomm", "nstcomm = %s is taken as %" PRId64, interval->text, interval->integer),
            "remove the minus sign");
    }
    p->drift_mode = (DriftMode)mode;
    p->nstcomm = minimises(p) ? 0 : interval->integer;
    if (p->drift_mode != DRIFT_ANGULAR)
        return;
    if (mdp_is(mdp, "periodic-molecules", "yes"))
        error_cure(mdp_remark(mdp, PROBLEM, "comm-mode",
                              "a periodic molecule has no rotation for comm-mode = Angular "
                              "to remove"),
                   "set comm-mode = Linear");
    else
        error_cure(mdp_remark(mdp, WARNING, "comm-mode",
                              "comm-mode = Angular suits only one cluster of molecules that stays clear of the box's "
                              "faces"),
                   "set comm-mode = Linear for a system that fills the box");
}

void mdp_to_params(Params *params, Mdp *mdp, uint64_t entropy)
{
    *params = (Params){0};
    const bool seed_is_fixed = mdp_integer(mdp, "ld-seed") != -1 && !mdp->from_grompp;
    set_integrator(params, mdp, entropy);
    set_start(params, mdp, seed_is_fixed);
    set_bonds(params, mdp);
    mdp_set_alchemy(params, mdp);
    set_multiple_steps(params, mdp);
    set_energy_intervals(params, mdp);
    set_output(params, mdp);
    set_drift_removal(params, mdp);
    mdp_set_forces(params, mdp);
    mdp_set_coupling(params, mdp);
}
