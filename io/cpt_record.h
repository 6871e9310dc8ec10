/* The record of a run, which follows GROMACS's footer in a checkpoint: all that an exact continuation needs. */
#pragma once
#include "io/xdr_input.h"
#include "model/engine_memory.h"
#include "model/setup.h"
#include "model/system_marks.h"

/* What a step began with. */
typedef struct {
    State state;
    EngineMemory memory;
} SavedStep;

typedef struct {
    int32_t n_atoms;
    int32_t n_thermostats;
    SystemMarks system;
    uint32_t settings_sum; /* of those that bear on the dynamics */
    bool in_parts;         /* the outputs have the part in their names */
    int64_t first_step;
    uint64_t entropy;    /* from which the seeds of -1 were drawn */
    uint64_t noise_salt; /* joins the seed of the coupling */
    Choices choices;
    SavedStep now;
    SavedStep lead_in;      /* the search before a step that has none; without positions if it was not kept */
    int32_t n_pull_centres; /* in each of the two states */
    size_t n_output_bytes;
    unsigned char *outputs; /* run/output_start.h */
    size_t n_exchange_bytes;
    unsigned char *exchanges; /* the tally of replica exchange, or NULL */
    size_t n_pull_starts;
    double *pull_starts; /* Pull.start_values, or NULL */
} RunRecord;

/* How many State.pull_centres_nm has. Accepts NULL. */
static inline int count_followed_centres(const Pull *pull)
{
    return pull && pull->follows_centres ? pull->n_groups : 0;
}

/* Lets `put_plain` write the part for GROMACS, and adds the record and a checksum of both. */
void cpt_put_sealed(FILE *stream, void (*put_plain)(FILE *stream, const void *content), const void *content,
                    const RunRecord *record);

typedef enum { SEAL_ABSENT, SEAL_WHOLE, SEAL_BROKEN } Seal;

/* Reads the whole file, and leaves it at its start. */
Seal cpt_check_seal(XdrInput *in);
/* On failure, the record is still to be destroyed. */
Status cpt_read_record(const char *path, RunRecord *record, Error *err);
/* The error for a checkpoint that cannot be trusted. */
Status cpt_damaged(const char *path, bool cut_short, Error *err);

void saved_step_destroy(SavedStep *saved);
void run_record_destroy(RunRecord *record);
