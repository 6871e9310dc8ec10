/* A thread that writes snapshots. They wait in a long ring, and the few that hold atoms borrow rotating buffers. */
#include "run/writer.h"
#include "base/memory.h"
#include "io/cpt_record.h"
#include "io/energy_terms.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { RING_LENGTH = 256, LEAST_BUFFERS = 3 };

/* Waking the thread costs as much as a step of a small system. So after its work it looks for more by itself once, a
 * moment later, and a small system has enough buffers for that moment. */
enum { NAP_NS = 1000000, NS_PER_S = 1000000000, BUFFERED_ATOMS = 20000 };

/* The ring is shortened to keep the pull rows within this. */
enum { MOST_PULL_BYTES = 64 << 20 };

typedef struct {
    Moment moment;
    Snapshot snapshot;
    Annex annex;
} Record;

/* Each array is allocated when first wanted. */
typedef struct {
    Position *position;
    Vec3 *velocity, *force;
    uint32_t *memory;
    double (*pull_centres_nm)[3];
} Buffer;

typedef struct {
    uint64_t records, buffers;
} Count;

struct Writer {
    Output *output;
    int32_t n_atoms;
    int n_group_pairs;
    size_t n_memory_words;
    size_t n_pull_samples, n_pull_centres;
    uint64_t ring_length, n_buffers; /* in use */
    Record ring[RING_LENGTH];
    GroupEnergies *group_energies; /* n_group_pairs for each record */
    PullSample *pull_samples;      /* n_pull_samples for each record */
    Buffer buffers[RING_LENGTH];
    pthread_t thread;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work, room;
    Count committed, written;
    bool stopping, napping;
    Status status;
    Error error;
};

static void count_record(Count *count, int events)
{
    count->records++;
    count->buffers += wants_atoms(events);
}

static void drop_annex(Record *record)
{
    free(record->annex.log_text);
    free(record->annex.exchanges);
    record->annex = (Annex){0};
}

static void wait_for_work(Writer *w, bool briefly)
{
    if (!briefly) {
        pthread_cond_wait(&w->work, &w->lock);
        return;
    }
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end = (struct timespec){end.tv_sec + (end.tv_nsec + NAP_NS) / NS_PER_S, (end.tv_nsec + NAP_NS) % NS_PER_S};
    w->napping = true;
    pthread_cond_timedwait(&w->work, &w->lock, &end);
    w->napping = false;
}

static void *write_until_stopped(void *argument)
{
    Writer *w = argument;
    Status status = OK;
    pthread_mutex_lock(&w->lock);
    for (bool has_worked = false; !w->stopping || w->written.records < w->committed.records;) {
        if (w->written.records == w->committed.records) {
            wait_for_work(w, has_worked);
            has_worked = false;
            continue;
        }
        has_worked = true;
        Record *record = &w->ring[w->written.records % w->ring_length];
        pthread_mutex_unlock(&w->lock);
        if (status == OK) /* nobody reads the error until the status says so */
            status = output_write_annexed(w->output, record->moment, &record->snapshot, record->annex, &w->error);
        drop_annex(record);
        pthread_mutex_lock(&w->lock);
        w->status = status;
        count_record(&w->written, record->moment.events);
        pthread_cond_signal(&w->room);
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

static void make_room_for_pulling(Writer *w, const Pull *pull)
{
    w->n_pull_centres = (size_t)count_followed_centres(pull);
    if (pull_sample_interval(pull) == 0)
        return;
    w->n_pull_samples = MAX_PULL_ROWS * (size_t)pull->n_coordinates;
    w->ring_length = MIN(MAX(MOST_PULL_BYTES / (w->n_pull_samples * sizeof(PullSample)), 2), RING_LENGTH);
    w->pull_samples = NEW(PullSample, w->ring_length * w->n_pull_samples);
}

Status writer_start(Writer **writer, Output *output, const Setup *setup, Error *err)
{
    Writer *w = *writer = NEW(Writer, 1);
    w->output = output;
    w->n_atoms = setup->system->n_atoms;
    w->n_memory_words = engine_memory_words(setup->choices.n_ranks);
    w->n_group_pairs = count_group_pairs(setup->params);
    w->group_energies = NEW(GroupEnergies, RING_LENGTH * w->n_group_pairs);
    w->ring_length = RING_LENGTH;
    w->n_buffers = MIN(MAX(BUFFERED_ATOMS / w->n_atoms, LEAST_BUFFERS), RING_LENGTH);
    if (output && !minimises(setup->params))
        make_room_for_pulling(w, setup->system->pull);
    pthread_mutex_init(&w->lock, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&w->work, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_cond_init(&w->room, NULL);
    const int code = output ? pthread_create(&w->thread, NULL, write_until_stopped, w) : 0;
    if (code == 0)
        return OK;
    w->output = NULL;
    error_cause(err, NO_ORIGIN, "cannot start the thread that writes the output: %s", strerror(code));
    return RUN_FAILED;
}

static void lend_buffer(Writer *w, int wants, Snapshot *snapshot)
{
    Buffer *buffer = &w->buffers[w->committed.buffers % w->n_buffers];
    if (wants & WANT_POSITIONS)
        snapshot->position = buffer->position = buffer->position ? buffer->position : NEW(Position, w->n_atoms);
    if (wants & WANT_VELOCITIES)
        snapshot->velocity = buffer->velocity = buffer->velocity ? buffer->velocity : NEW(Vec3, w->n_atoms);
    if (wants & WANT_FORCES)
        snapshot->force = buffer->force = buffer->force ? buffer->force : NEW(Vec3, w->n_atoms);
    if (wants & WANT_RESUMPTION)
        snapshot->memory.words = buffer->memory = buffer->memory ? buffer->memory : NEW(uint32_t, w->n_memory_words);
    if (wants & WANT_RESUMPTION && w->n_pull_centres > 0)
        snapshot->pull_centres_nm = buffer->pull_centres_nm =
            buffer->pull_centres_nm ? buffer->pull_centres_nm : allocate(w->n_pull_centres, sizeof(double[3]));
}

Snapshot *writer_begin(Writer *w, Moment moment)
{
    const int events = moment.events;
    pthread_mutex_lock(&w->lock);
    while (w->committed.records - w->written.records == w->ring_length ||
           (wants_atoms(events) && w->committed.buffers - w->written.buffers == w->n_buffers))
        pthread_cond_wait(&w->room, &w->lock);
    pthread_mutex_unlock(&w->lock);

    Record *record = &w->ring[w->committed.records % w->ring_length];
    drop_annex(record); /* of one that was never handed over */
    *record = (Record){.moment = moment};
    if (w->n_group_pairs > 0)
        record->snapshot.group_energies = w->group_energies + (record - w->ring) * w->n_group_pairs;
    if (w->pull_samples)
        record->snapshot.pull_rows = w->pull_samples + (size_t)(record - w->ring) * w->n_pull_samples;
    if (w->output)
        lend_buffer(w, wants_of(events), &record->snapshot);
    return &record->snapshot;
}

void writer_annex(Writer *w, Annex annex)
{
    Record *record = &w->ring[w->committed.records % w->ring_length];
    drop_annex(record);
    record->annex = annex;
}

void writer_commit(Writer *w)
{
    if (!w->output)
        return;
    const int events = w->ring[w->committed.records % w->ring_length].moment.events;
    pthread_mutex_lock(&w->lock);
    count_record(&w->committed, events);
    /* Waking a thread is a system call, and it may share this one's core, so mere samples are left to pile up. */
    const bool wake = (events & ~(EVENT_SAMPLE | EVENT_DHDL | EVENT_PULL_ROWS) && !w->napping) ||
                      w->committed.records - w->written.records >= w->ring_length / 8 ||
                      w->committed.buffers - w->written.buffers >= w->n_buffers / 2;
    pthread_mutex_unlock(&w->lock);
    if (wake)
        pthread_cond_signal(&w->work);
}

Status writer_status(Writer *w, Error *err)
{
    pthread_mutex_lock(&w->lock);
    const Status status = w->status;
    pthread_mutex_unlock(&w->lock);
    if (status != OK)
        *err = w->error;
    return status;
}

Status writer_drain(Writer *w, Error *err)
{
    pthread_mutex_lock(&w->lock);
    pthread_cond_signal(&w->work);
    while (w->written.records < w->committed.records)
        pthread_cond_wait(&w->room, &w->lock);
    pthread_mutex_unlock(&w->lock);
    return writer_status(w, err);
}

Status writer_stop(Writer *w, Error *err)
{
    pthread_mutex_lock(&w->lock);
    w->stopping = true;
    pthread_cond_signal(&w->work);
    pthread_mutex_unlock(&w->lock);
    if (w->output)
        pthread_join(w->thread, NULL);
    const Status status = writer_status(w, err);

    drop_annex(&w->ring[w->committed.records % w->ring_length]);
    for (size_t b = 0; b < w->n_buffers; b++) {
        free(w->buffers[b].position);
        free(w->buffers[b].velocity);
        free(w->buffers[b].force);
        free(w->buffers[b].memory);
        free(w->buffers[b].pull_centres_nm);
    }
    free(w->pull_samples);
    free(w->group_energies);
    pthread_cond_destroy(&w->room);
    pthread_cond_destroy(&w->work);
    pthread_mutex_destroy(&w->lock);
    free(w);
    return status;
}
