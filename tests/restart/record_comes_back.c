/* Every field of a run's record comes back from a checkpoint, and no cut or changed byte goes unnoticed. */
#include "base/memory.h"
#include "io/cpt.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { N_EXCHANGE_BYTES = 8, N_PULL_GROUPS = 2, N_PULL_STARTS = 3 };
enum { N_ATOMS = 8, N_WORDS = 5, N_OUTPUT_BYTES = 7 };

static const char path[] = "record.cpt";

/* Any four or eight such bytes make a finite number, and none is 0, so a field that the format lacks shows. */
static void scramble(void *data, size_t n_bytes, unsigned short seed[3])
{
    for (size_t i = 0; i < n_bytes; i++)
        ((unsigned char *)data)[i] = (unsigned char)(1 + nrand48(seed) % 63);
}

static void *scrambled(size_t n_bytes, unsigned short seed[3])
{
    void *data = allocate(n_bytes, 1);
    scramble(data, n_bytes, seed);
    return data;
}

static bool same_bytes(const void *a, const void *b, size_t n_bytes)
{
    return memcmp(a, b, n_bytes) == 0;
}

static SavedStep draw_step(int64_t step, unsigned short seed[3])
{
    SavedStep saved = {{.step = step,
                        .position = scrambled(N_ATOMS * sizeof(Position), seed),
                        .velocity = scrambled(N_ATOMS * sizeof(Vec3), seed)},
                       {N_WORDS, scrambled(N_WORDS * sizeof(uint32_t), seed)}};
    scramble(&saved.state.globals, sizeof(Globals), seed);
    return saved;
}

/* The structs start as zeros, padding included. */
static void draw_record(RunRecord *r, unsigned short seed[3])
{
    r->n_atoms = N_ATOMS;
    r->n_thermostats = MAX_THERMOSTATS;
    r->system.from_tpr = r->in_parts = r->choices.on_gpu = r->choices.tune_pme = true;
    scramble(r->system.sum, sizeof r->system.sum, seed);
    r->settings_sum = 0xfedcba98;
    r->first_step = 3;
    r->entropy = UINT64_MAX - 1;
    r->noise_salt = UINT64_MAX - 2;
    Choices *choices = &r->choices;
    choices->n_ranks = 9;
    choices->mesh.window.order = 5;
    choices->mesh.window.sharpening = 0.1;
    choices->mesh.beta = 3.1;
    choices->mesh.screening.degree = MAX_SCREENING_DEGREE + 1;
    scramble(choices->mesh.size, sizeof choices->mesh.size, seed);
    scramble(choices->mesh.screening.coefficient, sizeof choices->mesh.screening.coefficient, seed);
    scramble(&choices->mesh_chosen, sizeof(MeshSummary), seed);
    scramble(&choices->mesh_of_mdp, sizeof(MeshSummary), seed);
    scramble(choices->reach_nm, sizeof choices->reach_nm, seed);
    choices->reach_nm[TERM_MORSE] = INFINITY;
    choices->list = (ListPlan){100, 5, 1.3, 1.1, 1e-4, 0.2};
    r->now = draw_step(((int64_t)1 << 40) + 30, seed);
    r->lead_in = draw_step((int64_t)1 << 40, seed);
    r->n_output_bytes = N_OUTPUT_BYTES;
    r->outputs = scrambled(N_OUTPUT_BYTES, seed);
    r->n_exchange_bytes = N_EXCHANGE_BYTES;
    r->exchanges = scrambled(N_EXCHANGE_BYTES, seed);
    r->n_pull_starts = N_PULL_STARTS;
    r->pull_starts = scrambled(sizeof(double[N_PULL_STARTS]), seed);
    r->n_pull_centres = N_PULL_GROUPS;
    r->now.state.pull_centres_nm = scrambled(sizeof(double[N_PULL_GROUPS][3]), seed);
    r->lead_in.state.pull_centres_nm = scrambled(sizeof(double[N_PULL_GROUPS][3]), seed);
}

static bool same_step(const SavedStep *a, const SavedStep *b)
{
    return a->state.step == b->state.step && same_bytes(&a->state.globals, &b->state.globals, sizeof(Globals)) &&
           same_bytes(a->state.position, b->state.position, N_ATOMS * sizeof(Position)) &&
           same_bytes(a->state.velocity, b->state.velocity, N_ATOMS * sizeof(Vec3)) && b->memory.n_words == N_WORDS &&
           same_bytes(a->state.pull_centres_nm, b->state.pull_centres_nm, sizeof(double[N_PULL_GROUPS][3])) &&
           same_bytes(a->memory.words, b->memory.words, N_WORDS * sizeof(uint32_t));
}

static bool is_read(void)
{
    RunRecord record;
    const bool read = cpt_read_record(path, &record, &(Error){0}) == OK;
    run_record_destroy(&record);
    return read;
}

static void flip(FILE *file, long at)
{
    fseek(file, at, SEEK_SET);
    const int byte = fgetc(file);
    fseek(file, at, SEEK_SET);
    fputc(byte ^ 1 << at % 8, file);
    fflush(file);
}

static void damage_every_byte(void)
{
    FILE *file = fopen(path, "r+b");
    fseek(file, 0, SEEK_END);
    for (long at = ftell(file) - 1; at >= 0; at--) {
        flip(file, at);
        EXPECT(!is_read(), "a change of byte %ld passes", at);
        flip(file, at);
    }
    EXPECT(is_read(), "the file was not restored");
    fseek(file, 0, SEEK_END);
    for (long length = ftell(file) - 1; length >= 0; length--)
        EXPECT(truncate(path, length) == 0 && !is_read(), "the first %ld bytes pass", length);
    fclose(file);
}

int main(void)
{
    unsigned short seed[3] = {1, 2, 3};
    RunRecord *given = NEW(RunRecord, 1), got;
    draw_record(given, seed);
    const float x[3 * N_ATOMS] = {0};
    const Checkpoint checkpoint = {.n_atoms = N_ATOMS,
                                   .n_thermostats = MAX_THERMOSTATS,
                                   .frame = {.step = given->now.state.step, .series = {x, x}},
                                   .part = 4,
                                   .record = given};
    Error err = {0};
    CptSummary summary;
    if (cpt_write(path, &checkpoint, &err) != OK || cpt_read_summary(path, &summary, &err) != OK ||
        cpt_read_record(path, &got, &err) != OK) {
        print_message(stderr, "error", &err);
        exit(EXIT_FAILURE);
    }
    EXPECT(summary.by_tarn && summary.part == 4 && summary.step == given->now.state.step, "the header differs");
    EXPECT(same_bytes(given, &got, offsetof(RunRecord, now)), "the run's constants differ");
    EXPECT(same_step(&given->now, &got.now) && same_step(&given->lead_in, &got.lead_in), "a state differs");
    EXPECT(got.n_output_bytes == N_OUTPUT_BYTES && same_bytes(given->outputs, got.outputs, N_OUTPUT_BYTES),
           "the record of the outputs differs");
    EXPECT(got.n_exchange_bytes == N_EXCHANGE_BYTES && same_bytes(given->exchanges, got.exchanges, N_EXCHANGE_BYTES),
           "the tally of exchanges differs");
    EXPECT(got.n_pull_starts == N_PULL_STARTS &&
               same_bytes(given->pull_starts, got.pull_starts, sizeof(double[N_PULL_STARTS])),
           "the start values of the pull coordinates differ");
    damage_every_byte();
    remove(path);
    run_record_destroy(&got);
    run_record_destroy(given);
    free(given);
    return test_result();
}
