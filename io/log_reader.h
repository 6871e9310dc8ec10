/* Reads what the log of tarn or of GROMACS says of its run. A run may be writing it. Lines that mean nothing here are
 * passed over, and so is all that lies past a limit. */
#pragma once
#include "base/remarks.h"

#include <stdint.h>

enum { MAX_LOG_LINE_BYTES = 4096, MAX_LOG_ENTRIES = 2000, MAX_LOG_MESSAGES = 100, MAX_LOG_STAGES = 64 };

typedef struct {
    char *key, *text;
} LogEntry;

typedef struct {
    LogEntry *of;
    size_t n, capacity;
} LogEntries;

/* Stands for all that differ from it only in their numbers. */
typedef struct {
    Severity severity;
    char *text;
    int64_t count;
    int64_t start; /* the last that gave it */
} LogMessage;

typedef struct {
    char name[32];
    double seconds;
} LogStage;

typedef enum { LOG_HAS_NO_END, LOG_FINISHED, LOG_STOPPED_EARLY, LOG_FAILED } LogEnd;

/* Of one start of the program. Numbers that the log does not give are NAN. */
typedef struct {
    LogEnd end;
    bool is_rerun, exchanges_replicas;
    double began_s; /* since 1970 */
    double resumed_step, planned_steps, last_step, last_time_ps;
    double timed_s, ns_per_day, ms_per_step;
    double largest_force; /* at the end of a minimisation */
    int n_stages;
    LogStage stages[MAX_LOG_STAGES];
} LogStart;

/* A zeroed one is empty. Where the program was started again, all but the messages are those of the latest start. */
typedef struct {
    bool by_gromacs;
    int64_t n_starts, n_messages_dropped;
    double n_atoms;
    LogStart latest;
    LogEntries settings; /* a matrix of GROMACS's is given by its diagonal */
    LogEntries facts;    /* such as "Command", "Stopped" and "Verdict" */
    int n_messages;
    LogMessage messages[MAX_LOG_MESSAGES];
} RunLog;

/* Adds a file to what has been read. It fails only if the file cannot be opened; one that is no log adds no start. */
Status log_read(RunLog *log, const char *path, Error *err);
/* When its first start began, in seconds since 1970, or NAN. */
double log_first_began_s(const char *path);
void run_log_destroy(RunLog *log);

/* "" if there is none. Keys match in either case. */
const char *log_entry(const LogEntries *entries, const char *key);
/* The number that is word `index` of a text, or NAN. */
double number_in(const char *text, int index);
