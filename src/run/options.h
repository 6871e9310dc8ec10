/* The command line. */
#pragma once
#include "base/remarks.h"

#include <stdbool.h>
#include <stdint.h>

enum { NSTEPS_FROM_MDP = -2, NO_RESET = -1 };
enum { NPME_AUTO = -1, NPME_ALL = 0 };
enum { BALANCE_AUTO, BALANCE_YES, BALANCE_NO };
enum { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU };

enum { MIRROR_NO, MIRROR_NVLINK, MIRROR_INFINIBAND };
enum { MAX_GPU_IDS = 64 };

typedef struct {
    int n, ids[MAX_GPU_IDS];
} GpuList;

/* They lie in the command line. */
typedef struct {
    int n;
    const char *const *names;
} Names;

enum { SEED_FROM_ENTROPY = -1 };

typedef enum { NO_COMMAND, COMMAND_MDRUN, COMMAND_CHECK, COMMAND_CONVERT, COMMAND_REPORT, N_COMMANDS } Command;

typedef struct {
    Command command; /* none only with help or version */

    /* Complete paths, which the options own. Inputs that the command has not are NULL. */
    char *tpr, *rerun;
    char *mdp, *structure, *topology, *index, *restraints, *restraints_b, *start;
    char *final_structure, *full_trajectory, *compressed_trajectory, *energies, *log;
    char *dhdl, *pull_values, *pull_forces;
    char *checkpoint, *old_checkpoint;
    char *checkpoint_in; /* -cpi */
    char *stem;
    char *convert_from, *convert_to, *report_to;
    const char *operand; /* the word that follows the command without a flag, or NULL */

    Names folders;      /* of -multidir */
    const char *folder; /* that of this simulation, which all paths above begin with; or "" */
    int64_t exchange_interval, n_exchange_trials, exchange_seed;

    double start_time_ps, report_begin_ps;
    double checkpoint_minutes, max_hours; /* below 0: never */
    int64_t max_warnings, n_steps, reset_step;
    int64_t threads_per_rank, threads_in_all; /* 0: automatic */
    int64_t cells[3];                         /* zeros: automatic */
    int64_t device, pme_ranks, balance, mirror;
    int64_t xvg_format; /* an XvgFormat */
    GpuList gpus;
    bool reset_halfway, write_final_structure, back_up, tune_pme, rebuild_sites, verbose, time_stages;
    bool reproducible, number_checkpoints;
    bool append, insists_on_append;
    bool resume;        /* there is a checkpoint, whose outputs are continued */
    bool help, version; /* with either, the rest is incomplete */
} Options;

/* `words` follow the program's name, up to a NULL. A flag without effect becomes a note, and a bad one a problem. It
 * fails only if the input's files are not known. The options are then still to be destroyed. Paths are
 * seen from `folder`, unless it is NULL. */
Status options_parse(Options *options, char **words, const char *folder, Remarks *remarks, Error *err);
void options_destroy(Options *options);

/* mdrun's ending for the checkpoint before the latest. */
#define PREVIOUS_ENDING "_prev.cpt"

/* A new string: the path with `ending` in place of its extension. */
char *with_ending(const char *path, const char *ending);
