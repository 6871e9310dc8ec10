/* Leads a back end through a minimisation, and writes what mdrun writes of one. A step's time is its number. */
#include "run/minimise.h"
#include "base/memory.h"
#include "io/energy_terms.h"
#include "model/atom_name.h"
#include "model/descent_plan.h"
#include "model/step.h"
#include "run/verdict.h"
#include "run/writer.h"

typedef struct {
    Run *run;
    Writer *writer;
    Box box;
    Descent descent;
    DescentRecord lowest;
    int lowest_events; /* those written so far */
} Minimisation;

/* Steepest descent counts the steps that it has accepted, its start included. */
static int events_of(const Minimisation *m, int64_t n_accepted)
{
    const Params *p = m->run->setup.params;
    const bool steep = !m->descent.conjugate;
    const int64_t count = steep ? n_accepted : n_accepted - 1;
    return EVENT_SAMPLE | (steep || count == 0 || is_multiple(count, p->nstenergy) ? EVENT_ENERGY_FRAME : 0) |
           (steep || count == 0 || is_multiple(count, p->nstlog) ? EVENT_LOG : 0) |
           (is_multiple(count, p->nstxout) ? EVENT_POSITIONS : 0) | (is_multiple(count, p->nstfout) ? EVENT_FORCES : 0);
}

/* What the back end must be halted for. */
static int wants_of_lowest(const Minimisation *m, int events)
{
    const bool groups = count_group_pairs(m->run->setup.params) > 0;
    return wants_of(events) & (WANT_POSITIONS | WANT_FORCES | (groups ? WANT_ENERGIES : 0));
}

static void plan_pause(Minimisation *m)
{
    m->descent.pause_at_accepted = 0;
    for (int64_t n = m->descent.n_accepted + MAX_TRIALS; n > m->descent.n_accepted; n--)
        if (wants_of_lowest(m, events_of(m, n)))
            m->descent.pause_at_accepted = n;
}

static Status write_lowest(Minimisation *m, int64_t step, int events, Error *err)
{
    Run *run = m->run;
    Snapshot *snapshot = writer_begin(m->writer, (Moment){events, (double)step});
    snapshot->step = step;
    snapshot->box = m->box;
    snapshot->observables = descent_observables(&run->setup, m->box, &m->lowest);
    const int wants = wants_of_lowest(m, events);
    if (wants)
        TRY(run->backend->show_lowest(run->engine, &m->descent, wants, snapshot, err));
    writer_commit(m->writer);
    m->lowest_events |= events;
    return OK;
}

static Status write_records(Minimisation *m, Error *err)
{
    const Descent *d = &m->descent;
    for (int r = 0; r < d->n_records; r++) {
        m->lowest = d->records[r];
        m->lowest_events = 0;
        TRY(write_lowest(m, m->lowest.step, events_of(m, d->n_accepted - d->n_records + r + 1), err));
        progress_descend(&m->run->progress, &m->lowest,
                         descent_observables(&m->run->setup, m->box, &m->lowest).potential);
    }
    return ranks_agree(m->run->ranks, writer_status(m->writer, err), err);
}

/* Of rank 0, which still has the starting positions. */
static Status blame_overlap(const Run *run, int32_t atom, Error *err)
{
    const System *system = run->setup.system;
    const State *state = &run->input.state;
    const Lattice lattice = lattice_of(state->globals.box);
    int32_t nearest = atom;
    float least_nm2 = INFINITY;
    for (int32_t other = 0; other < system->n_atoms; other++) {
        const Vec3 r = separation(&lattice, state->position[other], state->position[atom]);
        if (other != atom && vec_dot(r, r) < least_nm2) {
            least_nm2 = vec_dot(r, r);
            nearest = other;
        }
    }
    error_cause(err, NO_ORIGIN, "at the start, the force on %s is not finite; the nearest, %s, is %.2g nm away",
                atom_name(system, atom).text, atom_name(system, nearest).text, sqrtf(least_nm2));
    error_cure(err, "remove one of two atoms that coincide, or move it by 0.01 nm or more; if they stand at opposite "
                    "faces of the box, make the box larger");
    return BAD_INPUT;
}

static Status descend_to_end(Minimisation *m, Error *err)
{
    Run *run = m->run;
    Descent *d = &m->descent;
    const double started_s = wall_clock_s();
    while (!descent_is_over(d)) {
        const bool first = d->n_evaluations == 0;
        plan_pause(m);
        TRY(run->backend->descend(run->engine, d, err));
        if (d->phase == DESCENT_NOT_FINITE)
            return ranks_agree(run->ranks, run->output ? blame_overlap(run, d->lowest.atom, err) : OK, err);
        if (first)
            run->first_step_done_s = wall_clock_s();
        TRY(write_records(m, err));
        if (descent_is_over(d) || run->stop != GO_ON)
            continue;
        run->stop = run_agree_on_stop(run);
        if (run->stop != GO_ON && d->last_step != d->step) /* it halts only at the end of a step */
            d->last_step = d->step + 1;
    }
    run->last_step_done = m->lowest.step;
    run->timed = (Span){count_descent_steps(d), wall_clock_s() - started_s};

    const int energies = (EVENT_ENERGY_FRAME | EVENT_LOG) & ~m->lowest_events;
    const int frame = EVENT_POSITIONS | (run->setup.params->nstfout > 0 ? EVENT_FORCES : 0);
    if (energies)
        TRY(write_lowest(m, m->lowest.step, energies, err));
    return write_lowest(m, count_descent_steps(d),
                        (d->conjugate ? frame & ~m->lowest_events : frame) |
                            (run->options.write_final_structure && run->stop == GO_ON ? EVENT_FINAL_STRUCTURE : 0),
                        err);
}

Status minimise_to_end(Run *run, Error *err)
{
    Minimisation m = {.run = run, .box = run->input.state.globals.box};
    descent_begin(&m.descent, &run->setup);
    Status status = ranks_agree(run->ranks, writer_start(&m.writer, run->output, &run->setup, err), err);
    if (status == OK)
        status = descend_to_end(&m, err);
    const Status written = writer_stop(m.writer, err);
    TRY_ALL(run->ranks, written != OK ? written : status, err);
    const double potential = descent_observables(&run->setup, m.box, &m.lowest).potential;
    if (run->output && run->stop == GO_ON) {
        print_verdict(output_log(run->output), &m.descent, potential, run->input.system.n_atoms);
        print_verdict(run->console, &m.descent, potential, run->input.system.n_atoms);
    }
    return OK;
}
