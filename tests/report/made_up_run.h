/* The files of a run that never was: water-like noise with the time correlations of an NPT run, and chosen faults. */
#pragma once
#include "page/digest.h"

typedef struct {
    uint64_t seed;
    int n_frames;                  /* one a picosecond */
    int first_frame;               /* the files begin here */
    const char *coupling, *ending; /* in the log; NULL for those of a sound run */
    const char *group;             /* the second group's name, or NULL */
    double excess_k[2], excess_bar;
    double cold_start_k; /* which fades in 10 ps */
    double shrinking;    /* the share of Box-X that is lost by the end */
    double drift;        /* kJ/mol/ps per atom */
    double constraint_error;
} MadeUpRun;

enum { MADE_UP_ATOMS = 3000, MADE_UP_TERMS = 11 };

/* STEM.edr and STEM.log */
void write_made_up_run(const char *stem, MadeUpRun run);

/* The next value of a series of variance 1, whose neighbours have the correlation `memory`. */
double next_correlated(double value, double memory, uint64_t *random);

/* Judged, and to be destroyed; or NULL. */
Digest *judged(PageRequest request, double now_s, Error *err);
void judged_destroy(Digest *digest);
/* To be freed. */
char *page_text(const Digest *digest);
