/* Where a run starts. */
#include "run/resume.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/frames.h"
#include "io/input_box.h"
#include "run/output_plan.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>
#include <zlib.h>

#define START_ANEW "to start a new run from its atoms, give it to -t, of grompp or of tarn, and leave out -cpi"

bool writes_checkpoints(const Options *options, const Params *params)
{
    return !options->rerun && !minimises(params) && options->mirror == MIRROR_NO &&
           options->checkpoint_minutes >= 0.0 && strcmp(options->checkpoint, DISCARD_PATH) != 0;
}

static Status draw_entropy(uint64_t *entropy, Error *err)
{
    if (getentropy(entropy, sizeof *entropy) == 0)
        return OK;
    error_cause(err, NO_ORIGIN, "the system gives no random seed: %s", strerror(errno));
    return RUN_FAILED;
}

static Status read_checkpoint(const char *path, CptSummary *summary, RunRecord *record, Error *err)
{
    TRY(cpt_read_summary(path, summary, err));
    if (!summary->by_tarn)
        return OK;
    TRY(cpt_read_record(path, record, err));
    const bool agree = record->n_atoms == summary->n_atoms && record->now.state.step == summary->step;
    return agree ? OK : cpt_damaged(path, false, err);
}

/* Leaves the cure alone if there is no sound one. */
static void offer_previous(const char *path, Error *err)
{
    char *previous = with_ending(path, PREVIOUS_ENDING);
    CptSummary summary;
    RunRecord record = {0};
    if (read_checkpoint(previous, &summary, &record, &(Error){0}) == OK)
        error_cure(err, "resume from the checkpoint before it, of step %" PRId64 ", with -cpi %s", summary.step,
                   previous);
    run_record_destroy(&record);
    free(previous);
}

static Status read_on_every_rank(Start *start, const char *path, Ranks *ranks, Error *err)
{
    Status status = read_checkpoint(path, &start->summary, &start->record, err);
    if (status != OK)
        offer_previous(path, err);
    TRY_ALL(ranks, status, err);
    int64_t step = start->summary.step;
    ranks_broadcast(ranks, &step, sizeof step);
    if (!ranks_any(ranks, step != start->summary.step))
        return OK;
    error_cause(err, (Origin){path, 0}, "the ranks find different steps in this checkpoint");
    error_cure(err, "make sure that no other run is writing it, and that all nodes see the same folder");
    return IO_FAILED;
}

Status start_find(Start *start, const Options *options, Ranks *ranks, Error *err)
{
    const char *path = options->rerun || options->mirror != MIRROR_NO ? NULL : options->checkpoint_in;
    start->resumes = path && (access(path, F_OK) == 0 || errno != ENOENT);
    ranks_broadcast(ranks, &start->resumes, sizeof start->resumes);
    if (start->resumes)
        TRY(read_on_every_rank(start, path, ranks, err));
    if (start->summary.by_tarn)
        return OK;
    TRY_ALL(ranks, draw_entropy(&start->record.entropy, err), err);
    ranks_broadcast(ranks, &start->record.entropy, sizeof start->record.entropy);
    return OK;
}

static bool bears_on_dynamics(const char *line)
{
    static const char *const others[] = {
        ";",        "nsteps ", "init-step ", "continuation ", "gen-",           "nstxout",  "nstvout ",
        "nstfout ", "nstlog ", "nstenergy ", "compressed-",   "nstcalcenergy ", "include ", " "};
    for (size_t i = 0; i < COUNT(others); i++)
        if (strncmp(line, others[i], strlen(others[i])) == 0)
            return false;
    return true;
}

static uint32_t settings_sum(const Input *input)
{
    uLong crc = 0;
    for (const char *line = input->mdp_as_read; *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        if (bears_on_dynamics(line))
            crc = crc32_z(crc, (const Bytef *)line, length);
        line += length;
    }
    for (TermKind kind = TERM_POSITION_RESTRAINT; kind < N_TERM_KINDS; kind++)
        crc += (uLong)kind * input->system.terms[kind].n;
    return (uint32_t)crc;
}

/* Noise is a function of seed and step. A run that takes over velocities and counts from 0 again would, with a fixed
 * seed, repeat the noise of the run before it, so those velocities join the seed. */
static uint64_t noise_salt(const Input *input)
{
    if (input->params.generate_velocities || input->params.first_step > 0)
        return 0;
    uLong crc = 0;
    Vec3 piece[1024]; /* zlib is quick only on long ones */
    for (size_t first = 0, n = (size_t)input->system.n_atoms; first < n; first += COUNT(piece)) {
        const size_t count = MIN(n - first, COUNT(piece));
        for (size_t i = 0; i < count; i++)
            piece[i] = vec_add(input->state.velocity[first + i], vec3(0.0f, 0.0f, 0.0f)); /* -0 is 0 */
        crc = crc32_z(crc, (const Bytef *)piece, count * sizeof *piece);
    }
    return (uint64_t)crc << 32;
}

static Status check_no_trajectory(const Options *options, const Input *input, Error *err)
{
    const char *trajectory = output_existing_trajectory(options, input);
    if (!trajectory)
        return OK;
    error_cause(err, (Origin){options->checkpoint_in, 0},
                "there is no such checkpoint, but the run has already written %s", trajectory);
    error_cure(err, "give -cpi the run's checkpoint; or leave -cpi out to start again, which backs up the old files");
    offer_previous(options->checkpoint_in, err);
    return BAD_INPUT;
}

static Status start_anew(Start *start, Options *options, const Input *input, Remarks *remarks, Error *err)
{
    const Params *params = &input->params;
    const bool could_resume = options->checkpoint_in && !options->rerun && !minimises(params);
    start->part = 1;
    start->first_step = start->record.first_step = params->first_step;
    start->record.noise_salt = noise_salt(input);
    start->record.in_parts = !options->append;
    if (could_resume && options->insists_on_append) {
        error_cause(err, (Origin){options->checkpoint_in, 0}, "there is no such checkpoint, which -append needs");
        error_cure(err, "check its name; without -append, the same command serves for the first part of a run too");
        return BAD_INPUT;
    }
    if (could_resume)
        TRY(check_no_trajectory(options, input, err));
    if (start->record.in_parts)
        output_name_part(options, start->part);
    if (could_resume && start->record.in_parts)
        TRY(check_no_trajectory(options, input, err));
    if (options->checkpoint_in)
        error_cause(remarks_add(remarks, NOTE), (Origin){options->checkpoint_in, 0}, "%s",
                    could_resume ? "there is no such checkpoint, so the run starts from its beginning"
                                 : "-cpi has no effect on a minimisation or a rerun");
    return OK;
}

static Status check_system(const Start *start, const SystemMarks *marks, const Input *input, Origin origin, Error *err)
{
    const CptSummary *summary = &start->summary;
    const int32_t n_atoms = input->system.n_atoms;
    const char *difference = summary->by_tarn ? system_marks_differ(&start->record.system, marks, n_atoms) : NULL;
    if (summary->n_atoms != n_atoms)
        error_cause(err, origin,
                    "this checkpoint is of another system: it has %" PRId32 " atoms, and the input %" PRId32,
                    summary->n_atoms, n_atoms);
    else if (difference)
        error_cause(err, origin, "this checkpoint is of another system: it has as many atoms, but other %s",
                    difference);
    else if (summary->n_thermostats != input->params.n_thermostats)
        error_cause(err, origin, "this checkpoint has %d temperature groups, and the input %d", summary->n_thermostats,
                    input->params.n_thermostats);
    else
        return OK;
    error_cure(err, "resume with the input that wrote it; %s", START_ANEW);
    return BAD_INPUT;
}

static Status check_steps(const Start *start, const Options *options, const Params *p, Origin origin, Error *err)
{
    const int64_t step = start->summary.step;
    const double time_ps = p->t0_ps + (double)step * p->dt_ps;
    if (step < p->first_step) {
        error_cause(err, origin, "this checkpoint is of step %" PRId64 ", before the input's first, %" PRId64, step,
                    p->first_step);
        error_cure(err, "resume with the input that wrote it; %s", START_ANEW);
    } else if (options->n_steps == NSTEPS_FROM_MDP && p->n_steps >= 0 && step - p->first_step > p->n_steps) {
        error_cause(err, origin, "this checkpoint is of step %" PRId64 ", beyond the input's last, %" PRId64, step,
                    p->first_step + p->n_steps);
        error_cure(err, "give the number of further steps with -nsteps, or raise nsteps in the input");
    } else if (start->appends && fabs(time_ps - start->summary.time_ps) > 1e-3 * p->dt_ps + 1e-7 * fabs(time_ps)) {
        error_cause(err, origin, "step %" PRId64 " is at %.9g ps in this checkpoint, but at %.9g ps by the input", step,
                    start->summary.time_ps, time_ps);
        error_cure(err, "restore dt and tinit, or add -noappend");
    } else {
        return OK;
    }
    return BAD_INPUT;
}

/* pull-coord#-start reads the input's structure at every start, and another one would move the reference. */
static Status check_pull_starts(const RunRecord *record, const Pull *pull, Origin origin, Error *err)
{
    static const double ROUNDING = 1e-4; /* nm or degrees */
    for (int c = 0; pull && pull->start_values && c < MIN(pull->n_coordinates, (int64_t)record->n_pull_starts); c++) {
        const double before = record->pull_starts[c], now = pull->start_values[c];
        if (before == NO_START_VALUE || now == NO_START_VALUE || fabs(now - before) <= ROUNDING)
            continue;
        error_cause(err, origin,
                    "the reference of pull coordinate %d counts from %g in this checkpoint, but from %g by the "
                    "input's structure",
                    c + 1, before, now);
        error_cure(err,
                   "give -c and -t as when the run began; or set pull-coord%d-start = no, and add %.9g to "
                   "pull-coord%d-init",
                   c + 1, before, c + 1);
        return BAD_INPUT;
    }
    return OK;
}

static void record_pull_starts(RunRecord *record, const Pull *pull)
{
    free(record->pull_starts);
    record->n_pull_starts = pull && pull->start_values ? (size_t)pull->n_coordinates : 0;
    record->pull_starts = NEW(double, record->n_pull_starts);
    for (size_t c = 0; c < record->n_pull_starts; c++)
        record->pull_starts[c] = pull->start_values[c];
}

/* As in mdrun, a run that has gone on in parts stays in parts. */
static Status choose_files(Start *start, Options *options, Remarks *remarks, Error *err)
{
    const Origin origin = {options->checkpoint_in, 0};
    const char *obstacle = !start->summary.by_tarn  ? "tarn does not append to the files of GROMACS"
                           : start->record.in_parts ? "the files of this checkpoint are numbered parts"
                                                    : NULL;
    if (obstacle && options->insists_on_append) {
        error_cause(err, origin, "%s", obstacle);
        error_cure(err, "give -noappend, and join the parts later with gmx trjcat and gmx eneconv");
        return BAD_INPUT;
    }
    start->part = MIN(start->summary.part, INT32_MAX - 1) + 1;
    start->appends = options->resume = options->append && !obstacle;
    start->record.in_parts = !start->appends;
    if (!start->appends)
        output_name_part(options, start->part);
    if (obstacle && options->append)
        error_cause(remarks_add(remarks, NOTE), origin, "%s, so the run goes on in %s and its like, as with -noappend",
                    obstacle, options->log);
    return OK;
}

static Status take_frame(const Start *start, FrameReader *reader, Input *input, Origin origin, Error *err)
{
    const StoredFrame *frame;
    const Status status = frames_next(reader, &frame, err);
    if (status != OK) {
        offer_previous(origin.file, err);
        return status;
    }
    const double *x = frame->series[SERIES_POSITION], *v = frame->series[SERIES_VELOCITY];
    if (!v || frame->n_atoms != input->system.n_atoms) {
        error_cause(err, origin, "this checkpoint lacks the velocities");
        error_cure(err, START_ANEW);
        return BAD_INPUT;
    }
    State *state = &input->state;
    state->step = start->summary.step;
    state->globals = start->summary.coupling;
    TRY(box_for_run(&state->globals.box, frame->box, &input->params, origin, err));
    for (size_t i = 0; i < (size_t)frame->n_atoms; i++) {
        state->position[i] = position_from_nm(state->globals.box, &x[3 * i]);
        state->velocity[i] = vec_of(1.0, &v[3 * i]);
    }
    return OK;
}

static Status take_gromacs_state(const Start *start, Input *input, Origin origin, Error *err)
{
    FrameReader *reader;
    Status status = frames_open(&reader, origin.file, err);
    if (status == OK)
        status = take_frame(start, reader, input, origin, err);
    frames_close(reader);
    TRY(status);
    const Pull *pull = input->system.pull;
    return count_followed_centres(pull) > 0
               ? cpt_read_pull_centres(origin.file, pull, &input->state.pull_centres_nm, err)
               : OK;
}

static Status check_saved_box(Box box, const Params *params, Origin origin, Error *err)
{
    const Box b = box_reduced(box);
    const double vectors[3][3] = {{b.ax, 0.0, 0.0}, {b.bx, b.by, 0.0}, {b.cx, b.cy, b.cz}};
    return box_for_run(&box, vectors, params, origin, err);
}

/* A lead-in is of use only where its steps can be repeated. */
static Status take_saved_state(Start *start, const Options *options, Input *input, SetupOptions *setup, Error *err)
{
    RunRecord *record = &start->record;
    setup->earlier = start->same_settings ? &record->choices : NULL;
    const int n_centres = count_followed_centres(input->system.pull);
    const bool same_centres = record->n_pull_centres == n_centres;
    if (!options->reproducible || !keeps_all_choices(*setup) || !same_centres)
        saved_step_destroy(&record->lead_in);
    const SavedStep *saved = record->lead_in.state.position ? &record->lead_in : &record->now;
    State *state = &input->state;
    state->step = saved->state.step;
    state->globals = saved->state.globals;
    memcpy(state->position, saved->state.position, (size_t)record->n_atoms * sizeof *state->position);
    memcpy(state->velocity, saved->state.velocity, (size_t)record->n_atoms * sizeof *state->velocity);
    if (n_centres > 0 && same_centres)
        state->pull_centres_nm = memcpy(allocate((size_t)n_centres, sizeof(double[3])), saved->state.pull_centres_nm,
                                        (size_t)n_centres * sizeof(double[3]));
    start->memory = saved->memory;
    free(record->now.state.position);
    free(record->now.state.velocity);
    free(record->now.state.pull_centres_nm);
    record->now.state = (State){0};
    if (!start->same_settings) { /* they may be another thermostat's, and another shape's */
        memset(state->globals.friction, 0, sizeof state->globals.friction);
        memset(state->globals.box_governor, 0, sizeof state->globals.box_governor);
    }
    return check_saved_box(state->globals.box, &input->params, (Origin){options->checkpoint_in, 0}, err);
}

static Status resume(Start *start, const SystemMarks *marks, Options *options, Input *input, Remarks *remarks,
                     Error *err)
{
    const Origin origin = {options->checkpoint_in, 0};
    TRY(check_system(start, marks, input, origin, err));
    TRY(check_pull_starts(&start->record, input->system.pull, origin, err));
    TRY(choose_files(start, options, remarks, err));
    TRY(check_steps(start, options, &input->params, origin, err));
    start->first_step = start->summary.step;
    input->params.continuation = true;
    input->params.generate_velocities = false;
    if (!start->summary.by_tarn) {
        start->record.first_step = start->first_step;
        return take_gromacs_state(start, input, origin, err);
    }
    if (!start->same_settings)
        error_cause(remarks_add(remarks, NOTE), origin,
                    "the input's settings are not those of this checkpoint; the run goes on with the input's");
    return OK;
}

Status start_apply(Start *start, Options *options, Input *input, SetupOptions *setup, Remarks *remarks, Error *err)
{
    RunRecord *record = &start->record;
    const bool needs_marks = start->resumes || !setup->checks_only;
    const SystemMarks marks = needs_marks ? system_marks(&input->system, options->tpr) : (SystemMarks){0};
    const uint32_t sum = settings_sum(input);
    start->resumes &= !minimises(&input->params);
    start->same_settings = start->summary.by_tarn && sum == record->settings_sum;
    TRY(start->resumes ? resume(start, &marks, options, input, remarks, err)
                       : start_anew(start, options, input, remarks, err));
    if (start->resumes && start->summary.by_tarn)
        TRY(take_saved_state(start, options, input, setup, err));
    record->n_atoms = input->system.n_atoms;
    record->n_thermostats = input->params.n_thermostats;
    record->n_pull_centres = count_followed_centres(input->system.pull);
    record_pull_starts(record, input->system.pull);
    record->system = marks;
    record->settings_sum = sum;
    input->params.coupling_seed ^= record->noise_salt;
    return OK;
}

void start_destroy(Start *start)
{
    run_record_destroy(&start->record);
}
