/* The command line of `tarn mdrun`. */
#pragma once
#include "base/remarks.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { NSTEPS_FROM_MDP = -2, NO_RESET = -1 };
enum { NPME_AUTO = -1, NPME_ALL = 0 };
enum { BALANCE_AUTO, BALANCE_YES, BALANCE_NO };
enum { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU };

typedef struct {
    /* Complete paths, which the options own. The index and the restraints may be NULL. */
    char *mdp, *structure, *topology, *index, *restraints;
    char *final_structure, *full_trajectory, *compressed_trajectory, *energies, *log;
    char *output_stem;

    int64_t max_warnings, n_steps, reset_step;
    int64_t threads_per_rank, threads_in_all; /* 0: automatic */
    int64_t cells[3];                         /* zeros: automatic */
    int64_t device, pme_ranks, balance;
    bool reset_halfway, write_final_structure, tune_pme, verbose, time_stages;
    bool help, version; /* with either, the rest is incomplete */
} Options;

/* `words` follow "mdrun". Flags without effect become notes. On failure, the options are still to be destroyed. */
Status options_parse(Options *options, int n_words, char **words, Remarks *remarks, Error *err);
void options_destroy(Options *options);
void options_print_help(FILE *stream);

bool has_extension(const char *path, const char *extension);
