/* -rerun. Each frame is the state of a run of one step, in which nothing is constrained or coupled. While the back end
 * works on a frame, a second thread writes the one before and reads the one after. Every rank reads the file. */
#include "run/rerun.h"
#include "base/memory.h"
#include "io/energy_terms.h"
#include "io/frames.h"
#include "io/input_box.h"
#include "model/growth.h"
#include "run/report.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* No force that a float holds moves an atom noticeably in this time, and its inverse square is still a float. */
#define STILL_DT_PS 1e-19

/* With fewer atoms, starting a thread takes longer than the work that it would take over. */
enum { SECOND_THREAD_FROM_ATOMS = 1000 };

/* A frame on its way from the file to the output. */
typedef struct {
    enum { EMPTY, READ, EVALUATED } stage;
    Moment moment;
    int64_t step;
    State state;
    Snapshot snapshot;
} Slot;

struct Rerun {
    const char *path;
    const Params *params; /* the input's */
    int32_t n_atoms;
    FrameReader *reader;
    Slot slots[2];
    Vec3 *zeros; /* the velocities */
};

/* Puts the frame before the cause. */
static Status blame_frame(const Rerun *rerun, const Slot *slot, Status status, Error *err)
{
    if (status == OK)
        return OK;
    const Error inner = *err;
    error_cause(err, (Origin){rerun->path, 0}, "in the frame of step %" PRId64 " (%g ps), %s", slot->step,
                slot->moment.time_ps, inner.cause);
    error_cure(err, "%s", inner.cure);
    return status;
}

static Status take_frame(const Rerun *rerun, const StoredFrame *frame, State *state, Error *err)
{
    if (frame->n_atoms != rerun->n_atoms) {
        error_cause(err, NO_ORIGIN, "there are %" PRId32 " atoms, but the system has %" PRId32, frame->n_atoms,
                    rerun->n_atoms);
        error_cure(err, "give a trajectory of all atoms, or a topology of just those that it holds");
        return BAD_INPUT;
    }
    Box box;
    TRY(box_for_run(&box, frame->box, rerun->params, NO_ORIGIN, err));
    state->globals.box = box;
    const double *x_nm = frame->series[SERIES_POSITION];
    for (size_t i = 0; i < (size_t)rerun->n_atoms; i++)
        state->position[i] = position_from_nm(box, x_nm + 3 * i);
    return OK;
}

/* Leaves the slot empty at the end of the file. */
static Status read_slot(Rerun *rerun, Slot *slot, Error *err)
{
    const StoredFrame *frame;
    do
        TRY(frames_next(rerun->reader, &frame, err));
    while (frame && !frame->series[SERIES_POSITION]);
    if (!frame)
        return OK;
    slot->step = frame->step;
    slot->moment = (Moment){.events = rerun_events(rerun->params, frame->step), .time_ps = frame->time_ps};
    TRY(blame_frame(rerun, slot, take_frame(rerun, frame, &slot->state, err), err));
    slot->stage = READ;
    return OK;
}

static Params params_at_rest(const Params *given)
{
    Params p = *given;
    p.integrator = INTEGRATOR_MD;
    p.dt_ps = STILL_DT_PS;
    p.mts_factor = p.slow_forces = 0;
    p.first_step = p.nstcomm = p.nsttcouple = p.nstpcouple = 0;
    p.continuation = true;
    p.generate_velocities = false;
    p.nstlist = 1;
    p.rlist_nm = longest_cutoff_nm(given);
    return p;
}

/* A constrained pull coordinate is still measured, as a spring without force. */
static void lift_constraints(System *system)
{
    system->n_constraints = system->n_settles = 0;
    for (int c = 0; system->pull && c < system->pull->n_coordinates; c++) {
        PullCoordinate *coordinate = &system->pull->coordinates[c];
        if (coordinate->kind == PULL_CONSTRAINT) {
            coordinate->kind = PULL_UMBRELLA;
            coordinate->k = coordinate->k_b = 0.0;
        }
    }
}

static Status check_motion_is_unperturbed(const System *system, Error *err)
{
    const char *perturbed = NULL;
    for (size_t c = 0; c < system->n_constraints; c++)
        perturbed = system->constraints[c].change_nm != 0.0 ? "constraints" : perturbed;
    for (size_t p = 0; p < system->n_perturbed; p++)
        perturbed = system->perturbed[p].mass_u[0] != system->perturbed[p].mass_u[1] ? "masses" : perturbed;
    if (!perturbed)
        return OK;
    error_cause(err, NO_ORIGIN, "-rerun does not go with perturbed %s, whose dH/dlambda needs the dynamics", perturbed);
    error_cure(err, "give them the same values in both states");
    return BAD_INPUT;
}

Status rerun_prepare(Rerun **made, const Options *options, Input *input, Params *still, Error *err)
{
    const int32_t n_atoms = input->system.n_atoms;
    const Pull *pull = input->system.pull;
    if (minimises(&input->params)) {
        error_cause(err, NO_ORIGIN, "-rerun does not go with an integrator that minimises");
        error_cure(err, "set integrator = md");
        return BAD_INPUT;
    }
    TRY(check_motion_is_unperturbed(&input->system, err));
    Rerun *rerun = *made = NEW(Rerun, 1);
    *rerun = (Rerun){.path = options->rerun, .params = &input->params, .n_atoms = n_atoms, .zeros = NEW(Vec3, n_atoms)};
    for (Slot *slot = rerun->slots; slot < rerun->slots + COUNT(rerun->slots); slot++) {
        slot->state = (State){.position = NEW(Position, n_atoms), .velocity = rerun->zeros};
        slot->snapshot = (Snapshot){.position = slot->state.position,
                                    .velocity = rerun->zeros,
                                    .force = NEW(Vec3, n_atoms),
                                    .group_energies = NEW(GroupEnergies, count_group_pairs(&input->params)),
                                    .pull_rows = pull ? NEW(PullSample, MAX_PULL_ROWS * pull->n_coordinates) : NULL};
    }
    Slot *first = &rerun->slots[0];
    TRY(frames_open(&rerun->reader, rerun->path, err));
    TRY(read_slot(rerun, first, err));
    if (first->stage == EMPTY) {
        error_cause(err, (Origin){rerun->path, 0}, "no frame holds positions");
        error_cure(err, "give -rerun a trajectory that was written with nstxout or nstxout-compressed");
        return BAD_INPUT;
    }
    input->state.step = 0;
    input->state.globals = first->state.globals;
    memcpy(input->state.position, first->state.position, (size_t)n_atoms * sizeof(Position));
    memset(input->state.velocity, 0, (size_t)n_atoms * sizeof(Vec3));
    lift_constraints(&input->system);
    *still = params_at_rest(&input->params);
    return OK;
}

void rerun_destroy(Rerun *rerun)
{
    if (!rerun)
        return;
    frames_close(rerun->reader);
    for (Slot *slot = rerun->slots; slot < rerun->slots + COUNT(rerun->slots); slot++) {
        free(slot->state.position);
        free(slot->snapshot.force);
        free(slot->snapshot.group_energies);
        free(slot->snapshot.pull_rows);
    }
    free(rerun->zeros);
    free(rerun);
}

/* Slow growth and the pull files go by the frame's step, which may have wrapped. Otherwise frames are counted. */
static int64_t step_for_back_end(const Run *run, const Slot *slot)
{
    const bool goes_by_step = run->input.system.pull || run->input.params.alchemy.path.per_step != 0.0;
    return goes_by_step ? llabs(slot->step % (INT64_MAX / 2)) : run->timed.n_steps;
}

static Status evaluate(Run *run, Slot *slot, Error *err)
{
    if (run->options.rebuild_sites)
        sites_place_state(&run->setup.sites, &slot->state);
    slot->state.step = step_for_back_end(run, slot);
    TRY(check_growth_to(&run->input.params.alchemy, slot->state.step, err));
    run->still.t0_ps = slot->moment.time_ps; /* for moving references */
    TRY_ALL(run->ranks, run->backend->set_state(run->engine, &slot->state, err), err);
    const Block block = {.last_step = slot->state.step,
                         .wants = wants_of(slot->moment.events) & (WANT_ENERGIES | WANT_FOREIGN | WANT_FORCES)};
    TRY(run->backend->advance(run->engine, block, &slot->snapshot, err));
    slot->snapshot.step = slot->step;
    slot->stage = EVALUATED;
    return OK;
}

static Status empty_slot(Output *output, Slot *slot, Error *err)
{
    const bool has_result = output && slot->stage == EVALUATED;
    slot->stage = EMPTY;
    return has_result ? output_write(output, slot->moment, &slot->snapshot, err) : OK;
}

/* The second thread's work during one frame. It alone calls HDF5 then. */
typedef struct {
    Run *run;
    Slot *slot;
    Status written, read;
    Error error;
} Errand;

static void *write_and_read(void *argument)
{
    Errand *errand = argument;
    errand->written = empty_slot(errand->run->output, errand->slot, &errand->error);
    if (errand->written == OK)
        errand->read = read_slot(errand->run->rerun, errand->slot, &errand->error);
    return NULL;
}

/* All that was computed before a failure is written. */
static Status do_frame(Run *run, Slot *current, Slot *other, bool *more, Error *err)
{
    Errand errand = {.run = run, .slot = other};
    pthread_t thread;
    const bool beside =
        run->rerun->n_atoms >= SECOND_THREAD_FROM_ATOMS && pthread_create(&thread, NULL, write_and_read, &errand) == 0;
    const Status evaluated = blame_frame(run->rerun, current, evaluate(run, current, err), err);
    if (beside)
        pthread_join(thread, NULL);
    else
        write_and_read(&errand);
    TRY(evaluated);
    *more = !ranks_any(run->ranks, other->stage != READ);
    if (*more)
        run->stop = run_agree_on_stop(run);
    *more &= run->stop == GO_ON;
    if (*more)
        return OK;
    if (errand.written == OK)
        errand.written = empty_slot(run->output, current, &errand.error);
    *err = errand.error;
    return ranks_agree(run->ranks, errand.written != OK ? errand.written : errand.read, err);
}

Status rerun_to_end(Run *run, Error *err)
{
    Slot *slots = run->rerun->slots;
    const double started_s = wall_clock_s();
    for (bool more = true; more;) {
        const int64_t frame = run->timed.n_steps;
        TRY(do_frame(run, &slots[frame % 2], &slots[1 - frame % 2], &more, err));
        if (frame == 0)
            run->first_step_done_s = wall_clock_s();
        run->timed = (Span){frame + 1, wall_clock_s() - started_s};
        progress_count_frames(&run->progress, run->timed);
    }
    Error message;
    if (frames_cut_short(run->rerun->reader, &message))
        report_warning(run, &message);
    return OK;
}
