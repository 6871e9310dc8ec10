/* The record of a run. It is XDR, and one set of functions both writes and reads it, so the layout stands once. A
 * release that changes the layout raises VERSION, and goes on reading the earlier ones.
 *
 * The file ends with a trailer: the record's length (8 bytes), VERSION, MAGIC, and the CRC-32 of every byte before. */
#include "io/cpt_record.h"
#include "base/memory.h"
#include "io/xdr.h"
#include "physics/spline.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { VERSION = 1, MAGIC = 0x7461726e /* "tarn" */, TRAILER_BYTES = 20, WORD_BYTES = 4 };

/* It has one of the two. */
typedef struct {
    FILE *out;
    XdrInput *in;
} Codec;

/* What makes no sense counts as an end of the file, after which all is read as zeros. */
static bool holds(Codec c, bool condition)
{
    if (c.in && !condition)
        c.in->ran_out = true;
    return !c.in || !c.in->ran_out;
}

/* Of any type of four bytes. */
static void code_words(Codec c, void *values, size_t n)
{
    uint32_t words[4096];
    for (size_t done = 0; done < n; done += COUNT(words)) {
        const size_t count = MIN(n - done, COUNT(words)), bytes = count * WORD_BYTES;
        char *place = (char *)values + done * WORD_BYTES;
        if (c.in)
            xdr_get_bytes(c.in, words, bytes);
        else
            memcpy(words, place, bytes);
        for (size_t i = 0; i < count; i++)
            words[i] = htobe32(words[i]);
        if (c.in)
            memcpy(place, words, bytes);
        else
            fwrite(words, WORD_BYTES, count, c.out);
    }
}

/* Of any type of eight bytes. */
static void code_long(Codec c, void *value)
{
    int64_t bits;
    if (c.in) {
        bits = xdr_get_int64(c.in);
        memcpy(value, &bits, sizeof bits);
    } else {
        memcpy(&bits, value, sizeof bits);
        xdr_put_int64(c.out, bits);
    }
}

static void code_double(Codec c, double *value)
{
    code_long(c, value);
    holds(c, !isnan(*value));
}

static void code_doubles(Codec c, double *values, size_t n)
{
    for (size_t i = 0; i < n; i++)
        code_double(c, &values[i]);
}

static void code_floats(Codec c, float *const *values, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        code_words(c, values[i], 1);
        holds(c, isfinite(*values[i]));
    }
}

static int32_t coded_int(Codec c, int32_t value, int32_t least, int32_t most)
{
    code_words(c, &value, 1);
    return holds(c, value >= least && value <= most) ? value : least;
}

static bool coded_bool(Codec c, bool value)
{
    return coded_int(c, value, false, true);
}

/* Nothing is allocated for more than the file holds. */
static size_t coded_count(Codec c, size_t n, size_t item_bytes)
{
    uint64_t count = n;
    code_long(c, &count);
    return holds(c, !c.in || count <= (uint64_t)(c.in->size - c.in->at) / item_bytes) ? count : 0;
}

static void code_box(Codec c, Box *box)
{
    double *const parts[] = {&box->ax, &box->bx, &box->by, &box->cx, &box->cy, &box->cz};
    for (size_t i = 0; i < COUNT(parts); i++)
        code_double(c, parts[i]);
}

static void code_globals(Codec c, Globals *g, int n_thermostats)
{
    code_box(c, &g->box);
    code_double(c, &g->thermostat_work);
    code_double(c, &g->barostat_work);
    code_doubles(c, g->strains.last, N_STRAIN_MODES);
    code_doubles(c, g->strains.pv_before, N_STRAIN_MODES);
    code_double(c, &g->strains.squares);
    code_double(c, &g->strains.sampled_squares);
    code_double(c, &g->strains.sampled_response);
    code_double(c, &g->strains.elastic_work);
    code_box(c, &g->box_velocity);
    code_floats(c, (float *[]){&g->drag.ax, &g->drag.bx, &g->drag.by, &g->drag.cx, &g->drag.cy, &g->drag.cz}, 6);
    code_doubles(c, g->box_governor, COUNT(g->box_governor));
    for (int t = 0; t < n_thermostats; t++) {
        code_double(c, &g->nose_hoover[t].xi);
        code_double(c, &g->nose_hoover[t].rate);
        code_double(c, &g->nose_hoover[t].governor);
        code_floats(c, (float *[]){&g->friction[t].loss, &g->friction[t].lag}, 2);
    }
}

static void code_step(Codec c, SavedStep *saved, const RunRecord *record)
{
    _Static_assert(sizeof(Position) == 3 * WORD_BYTES && sizeof(Vec3) == 3 * WORD_BYTES, "they are stored as words");
    State *state = &saved->state;
    code_long(c, &state->step);
    code_globals(c, &state->globals, record->n_thermostats);
    const size_t n_atoms = coded_count(c, (size_t)record->n_atoms, sizeof(Position) + sizeof(Vec3));
    if (!holds(c, state->step >= 0 && n_atoms == (size_t)record->n_atoms))
        return;
    if (c.in) {
        state->position = NEW(Position, n_atoms);
        state->velocity = NEW(Vec3, n_atoms);
    }
    code_words(c, state->position, 3 * n_atoms);
    code_words(c, state->velocity, 3 * n_atoms);
    for (size_t i = 0; c.in && i < n_atoms; i++)
        holds(c, isfinite(vec_dot(state->velocity[i], state->velocity[i])));
    saved->memory.n_words = coded_count(c, saved->memory.n_words, WORD_BYTES);
    if (c.in)
        saved->memory.words = NEW(uint32_t, saved->memory.n_words);
    code_words(c, saved->memory.words, saved->memory.n_words);
}

static void code_mesh_summary(Codec c, MeshSummary *mesh)
{
    code_words(c, &mesh->order, 1);
    code_words(c, mesh->size, 3);
    code_double(c, &mesh->error_estimate);
}

/* Without a mesh, the order is 0. */
static void code_mesh_design(Codec c, MeshDesign *design)
{
    design->window.order = coded_int(c, design->window.order, 0, MAX_SPLINE_ORDER);
    if (design->window.order == 0 || !holds(c, design->window.order >= MIN_SPLINE_ORDER))
        return;
    code_double(c, &design->window.sharpening);
    for (int d = 0; d < 3; d++)
        design->size[d] = coded_int(c, design->size[d], 1, INT32_MAX);
    code_double(c, &design->beta);
    design->screening.degree = coded_int(c, design->screening.degree, 0, MAX_SCREENING_DEGREE + 1);
    code_doubles(c, design->screening.coefficient, (size_t)design->screening.degree + 1);
}

static void code_choices(Codec c, Choices *choices)
{
    choices->on_gpu = coded_bool(c, choices->on_gpu);
    choices->tune_pme = coded_bool(c, choices->tune_pme);
    choices->n_ranks = coded_int(c, choices->n_ranks, 0, INT32_MAX);
    code_mesh_design(c, &choices->mesh);
    code_mesh_summary(c, &choices->mesh_chosen);
    code_mesh_summary(c, &choices->mesh_of_mdp);

    ListPlan *list = &choices->list;
    list->search_interval = coded_int(c, list->search_interval, 1, INT32_MAX);
    list->prune_interval = coded_int(c, list->prune_interval, 1, list->search_interval);
    code_double(c, &list->outer_nm);
    code_double(c, &list->inner_nm);
    holds(c, list->inner_nm > 0.0 && list->inner_nm <= list->outer_nm && isfinite(list->outer_nm));
    code_double(c, &list->drift_estimate);
    code_double(c, &list->pressure_estimate_bar);
    code_doubles(c, choices->reach_nm, (size_t)coded_int(c, N_TERM_KINDS, 0, N_TERM_KINDS));
}

static void code_bytes(Codec c, unsigned char **bytes, size_t *n)
{
    *n = coded_count(c, *n, 1);
    if (*n == 0)
        return;
    if (c.out) {
        xdr_put_bytes(c.out, *bytes, *n);
        return;
    }
    const size_t padded = *n + -*n % WORD_BYTES;
    *bytes = NEW(unsigned char, padded);
    xdr_get_bytes(c.in, *bytes, padded);
}

static void code_pull_centres(Codec c, State *state, int32_t n)
{
    if (c.in)
        state->pull_centres_nm = allocate((size_t)n, sizeof *state->pull_centres_nm);
    code_doubles(c, (double *)state->pull_centres_nm, 3 * (size_t)n);
}

/* The last parts are left out where neither they nor later ones hold anything. */
static bool has_part(Codec c, bool is_needed)
{
    return c.in ? c.in->at < c.in->size - TRAILER_BYTES : is_needed;
}

static void code_pull_starts(Codec c, RunRecord *record)
{
    if (!has_part(c, record->n_pull_starts > 0))
        return;
    record->n_pull_starts = coded_count(c, record->n_pull_starts, sizeof(double));
    if (c.in)
        record->pull_starts = NEW(double, record->n_pull_starts);
    code_doubles(c, record->pull_starts, record->n_pull_starts);
}

static void code_sampling(Codec c, RunRecord *record)
{
    if (!has_part(c, record->n_pull_centres > 0 || record->n_exchange_bytes > 0 || record->n_pull_starts > 0))
        return;
    code_bytes(c, &record->exchanges, &record->n_exchange_bytes);
    record->n_pull_centres = coded_int(c, record->n_pull_centres, 0, MAX_PULL_GROUPS + 1);
    if (record->n_pull_centres == 0)
        return;
    code_pull_centres(c, &record->now.state, record->n_pull_centres);
    if (record->lead_in.state.position)
        code_pull_centres(c, &record->lead_in.state, record->n_pull_centres);
}

static void code_record(Codec c, RunRecord *record)
{
    record->n_atoms = coded_int(c, record->n_atoms, 1, INT32_MAX);
    record->n_thermostats = coded_int(c, record->n_thermostats, 1, MAX_THERMOSTATS);
    record->system.from_tpr = coded_bool(c, record->system.from_tpr);
    code_doubles(c, record->system.sum, N_SYSTEM_MARKS);
    code_words(c, &record->settings_sum, 1);
    record->in_parts = coded_bool(c, record->in_parts);
    code_long(c, &record->first_step);
    code_long(c, &record->entropy);
    code_long(c, &record->noise_salt);
    code_choices(c, &record->choices);
    code_step(c, &record->now, record);
    const int64_t step = record->now.state.step;
    holds(c, record->first_step >= 0 && record->first_step <= step);
    if (coded_bool(c, record->lead_in.state.position)) {
        code_step(c, &record->lead_in, record);
        const int64_t search = record->lead_in.state.step;
        holds(c, search >= 0 && search < step && step - search < record->choices.list.search_interval);
    }
    code_bytes(c, &record->outputs, &record->n_output_bytes);
    code_sampling(c, record);
    code_pull_starts(c, record);
}

/* What has passed through a stream on its way to another. */
typedef struct {
    FILE *stream;
    uLong crc;
    int64_t n_bytes;
} Tally;

static ssize_t tally_and_write(void *cookie, const char *bytes, size_t n)
{
    Tally *tally = cookie;
    tally->crc = crc32_z(tally->crc, (const Bytef *)bytes, n);
    tally->n_bytes += (int64_t)n;
    fwrite(bytes, 1, n, tally->stream); /* whose owner sees a failure */
    return (ssize_t)n;
}

void cpt_put_sealed(FILE *stream, void (*put_plain)(FILE *stream, const void *content), const void *content,
                    const RunRecord *record)
{
    Tally tally = {.stream = stream};
    FILE *through = fopencookie(&tally, "w", (cookie_io_functions_t){.write = tally_and_write});
    if (!through)
        abort(); /* for lack of memory */
    put_plain(through, content);
    fflush(through);
    const int64_t start = tally.n_bytes;
    RunRecord copy = *record;
    code_record((Codec){.out = through}, &copy);
    fflush(through);
    xdr_put_int64(through, tally.n_bytes - start);
    xdr_put_int(through, VERSION);
    xdr_put_int(through, MAGIC);
    fclose(through);
    xdr_put_int(stream, (int32_t)tally.crc);
}

static Seal find_seal(XdrInput *in)
{
    const int64_t least_bytes = 256; /* a shorter file may be cut just after the header's "tarn" */
    if (in->size < least_bytes)
        return SEAL_ABSENT;
    xdr_seek(in, in->size - 2 * (int64_t)WORD_BYTES);
    if (xdr_get_int(in) != MAGIC)
        return SEAL_ABSENT;
    const uint32_t stated = (uint32_t)xdr_get_int(in);
    uLong crc = 0;
    Bytef piece[1 << 16];
    for (xdr_seek(in, 0); in->at < in->size - WORD_BYTES;) {
        const size_t n = MIN(sizeof piece, (size_t)(in->size - WORD_BYTES - in->at));
        xdr_get_bytes(in, piece, n);
        crc = crc32_z(crc, piece, n);
    }
    return crc == stated ? SEAL_WHOLE : SEAL_BROKEN;
}

Seal cpt_check_seal(XdrInput *in)
{
    const Seal seal = find_seal(in);
    xdr_seek(in, 0);
    return seal;
}

Status cpt_damaged(const char *path, bool cut_short, Error *err)
{
    error_cause(err, (Origin){path, 0}, "the checkpoint is %s", cut_short ? "cut short" : "damaged");
    error_cure(err, "use the one before it, whose name ends in _prev.cpt, or another copy");
    return BAD_INPUT;
}

static Status get_record(XdrInput *in, const char *path, RunRecord *record, Error *err)
{
    const Seal seal = cpt_check_seal(in);
    if (seal != SEAL_WHOLE)
        return cpt_damaged(path, seal == SEAL_ABSENT, err);
    const int64_t end = in->size - TRAILER_BYTES;
    xdr_seek(in, end);
    const int64_t length = xdr_get_int64(in);
    const int32_t version = xdr_get_int(in);
    if (version > VERSION) {
        error_cause(err, (Origin){path, 0}, "a later tarn wrote this checkpoint: its format is %d, and this one's %d",
                    version, VERSION);
        error_cure(err, "resume with that tarn, or start a new run from the checkpoint with -t");
        return BAD_INPUT;
    }
    if (length < 0 || length > end)
        return cpt_damaged(path, false, err);
    xdr_seek(in, end - length);
    code_record((Codec){.in = in}, record);
    return in->ran_out || in->at != end ? cpt_damaged(path, false, err) : OK;
}

Status cpt_read_record(const char *path, RunRecord *record, Error *err)
{
    *record = (RunRecord){0};
    XdrInput in;
    Status status = xdr_open(&in, path, err);
    if (status == OK)
        status = get_record(&in, path, record, err);
    xdr_close(&in);
    return status;
}

void saved_step_destroy(SavedStep *saved)
{
    free(saved->state.position);
    free(saved->state.velocity);
    free(saved->state.pull_centres_nm);
    free(saved->memory.words);
    *saved = (SavedStep){0};
}

void run_record_destroy(RunRecord *record)
{
    saved_step_destroy(&record->now);
    saved_step_destroy(&record->lead_in);
    free(record->outputs);
    free(record->exchanges);
    free(record->pull_starts);
    *record = (RunRecord){0};
}
