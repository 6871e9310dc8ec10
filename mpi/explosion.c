/* Says where and why a system has exploded. */
#include "mpi/explosion.h"

#include "base/memory.h"
#include "model/atom_name.h"
#include "model/pull_trouble.h"
#include "mpi/ranks.h"

#include <inttypes.h>
#include <stdlib.h>

/* No two atoms come so near without a bond, and no constraints fail over a shorter move unless they are strained. */
#define OVERLAP_NM 0.15f
#define JUMP_NM 0.4f
#define HASTY_MOVE_NM 0.02f

/* Returns the nearest atom that it interacts with and overlaps, or -1. */
static int32_t find_overlap(const System *system, const Snapshot *sound, int32_t atom, float *distance_nm)
{
    const Lattice lattice = lattice_of(sound->box);
    int32_t nearest = -1;
    *distance_nm = OVERLAP_NM;
    for (int32_t other = 0; other < system->n_atoms; other++) {
        const Vec3 d = separation(&lattice, sound->position[other], sound->position[atom]);
        if (vec_dot(d, d) < *distance_nm * *distance_nm && other != atom && !system_excludes(system, atom, other)) {
            *distance_nm = sqrtf(vec_dot(d, d));
            nearest = other;
        }
    }
    return nearest;
}

static void describe_sign(const System *system, Fault fault, char *text, size_t bytes)
{
    const uint32_t severity = fault_severity(fault);
    const float move_nm = move_of_severity(severity);
    const AtomName name = atom_name(system, fault_atom(fault));
    if (severity == FAULT_BOX)
        snprintf(text, bytes, "the box has run away");
    else if (severity == FAULT_SUMS)
        snprintf(text, bytes, "the energy or the pressure is not finite");
    else if (severity == FAULT_LEFT_BRICK)
        snprintf(text, bytes,
                 "%s has moved further than any speed at the last pair search explains, and off its rank's part of the "
                 "PME grid",
                 name.text);
    else if (!isfinite(move_nm))
        snprintf(text, bytes, "the force on %s is not finite", name.text);
    else if (move_nm >= JUMP_NM)
        snprintf(text, bytes, "%s would jump %.2g nm", name.text, move_nm);
    else
        snprintf(text, bytes, "the constraints on %s or its neighbours cannot be met as it moves %.2g nm", name.text,
                 move_nm);
}

static const char *likely_cure(Fault fault, bool is_first_step)
{
    const uint32_t severity = fault_severity(fault);
    if (severity == FAULT_BOX)
        return "the pressure is probably far from ref-p: minimise and equilibrate at constant volume first, or raise "
               "tau-p";
    if (!is_first_step)
        return "the time step is probably too long, or the structure strained: shorten dt, or minimise and equilibrate "
               "first";
    if (severity >= LEAST_MOVE_SEVERITY && move_of_severity(severity) < HASTY_MOVE_NM)
        return "the structure probably does not fit the constraints: check that its atoms are in the topology's order";
    return "the structure is probably strained, or does not match the topology: check it, and minimise the energy "
           "first";
}

/* `sound` may be NULL. */
static void explain(const Setup *setup, Fault fault, int64_t step, const Snapshot *sound, Error *err)
{
    char sign[512];
    if (fault_severity(fault) == FAULT_PULL) {
        snprintf(sign, sizeof sign, "at step %" PRId64, step);
        explain_pull_trouble(setup->system->pull, fault_atom(fault), sign, NO_ORIGIN, err);
        return;
    }
    describe_sign(setup->system, fault, sign, sizeof sign);
    float distance_nm = 0.0f;
    const bool names_atom = fault_severity(fault) >= FAULT_LEFT_BRICK;
    const int32_t other =
        sound && names_atom ? find_overlap(setup->system, sound, fault_atom(fault), &distance_nm) : -1;
    if (other < 0) {
        error_cause(err, NO_ORIGIN, "the system is unstable: at step %" PRId64 ", %s", step, sign);
        error_cure(err, "%s", likely_cure(fault, step == setup->params->first_step));
        return;
    }
    error_cause(err, NO_ORIGIN,
                "the system is unstable: at step %" PRId64 ", %s; at step %" PRId64 ", %s was only %.3f nm from it",
                step, sign, sound->step, atom_name(setup->system, other).text, distance_nm);
    error_cure(err, "these atoms overlap: minimise the energy first, or take one of the molecules out");
}

Status explosion_check(Witness witness, Fault own, int64_t first_step, Error *err)
{
    Ranks *ranks = witness.ranks;
    Fault *all = NEW(Fault, ranks_count(ranks)), fault = NO_FAULT;
    ranks_share(ranks, &own, sizeof own, all);
    for (int r = 0; r < ranks_count(ranks); r++)
        fault = MAX(fault, all[r]);
    free(all);
    if (fault == NO_FAULT)
        return OK;

    const bool is_first = ranks_index(ranks) == 0;
    Snapshot sound = {.position = is_first ? NEW(Position, witness.setup->system->n_atoms) : NULL};
    const bool has_sound = witness.backend->show_last_sound(witness.engine, &sound);
    if (is_first)
        explain(witness.setup, fault, first_step + fault_step(fault), has_sound ? &sound : NULL, err);
    free(sound.position);
    ranks_broadcast(ranks, err, sizeof *err);
    return RUN_FAILED;
}

Status explosion_check_forces(Witness witness, const Snapshot *snapshot, Error *err)
{
    Fault fault = NO_FAULT;
    for (int32_t id = 0; ranks_index(witness.ranks) == 0 && id < witness.setup->system->n_atoms && !fault; id++) {
        const Vec3 f = snapshot->force[id];
        if (!isfinite(f.x + f.y + f.z))
            fault = fault_of(0, severity_of_move(1.0f, 1.0f, f, f), id);
    }
    return explosion_check(witness, fault, snapshot->step, err);
}
