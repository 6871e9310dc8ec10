/* The rule of replica exchange: which configuration goes to which rung. Every replica holds the same ladder, and so
 * comes to the same decision. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The ensemble of one folder. */
typedef struct {
    double temperature_k;
    int lambda_state;
    double pressure_bar, tension_bar_nm; /* zeros without a barostat */
} Rung;

/* A configuration, as the rung on which it stands has measured it. kJ/mol. */
typedef struct {
    double potential, kinetic, volume_nm3, area_nm2;
    double foreign[]; /* for each rung: the energy there, less that here */
} Offer;

/* Doubles alone, in one array, which a checkpoint stores. */
typedef struct {
    size_t n_values;
    double *values;
    double *n_attempts;                /* of the even and the odd pairs; with random trials, only the first */
    double *probability, *n_exchanged; /* summed, of each rung with the one below; the first, of all random trials */
    double *walker;                    /* on each rung: the rung on which its configuration began */
    double *n_moves;                   /* from each rung to each, counted both ways */
} SwapTally;

typedef struct {
    int n;
    Rung *rungs;
    bool in_temperature, in_lambda, has_pressure;
    int64_t interval, n_trials; /* with at most 1 trial, neighbours are tried */
    uint64_t seed;
    SwapTally tally;

    /* Of the latest attempt. */
    Offer *offers;
    int *source; /* for each rung, that from which it takes its configuration */
} Ladder;

/* What a swap costs, in kT. */
typedef struct {
    double energy, volume;
} SwapCost;

/* The caller has set the fields above the tally. The ladder takes over the rungs. */
void ladder_start(Ladder *ladder);
void ladder_destroy(Ladder *ladder);

size_t offer_bytes(const Ladder *ladder);
Offer *offer_of(const Ladder *ladder, int rung);

/* From the offers. Fills `source`, and adds to the tally. */
void ladder_attempt(Ladder *ladder, int64_t step);

static inline bool tries_neighbours(const Ladder *ladder)
{
    return ladder->n_trials <= 1;
}

/* Whether this rung and the one below it have their turn. */
static inline bool has_turn(const Ladder *ladder, int upper, int64_t step)
{
    return upper > 0 && upper % 2 == step / ladder->interval % 2;
}

/* Of rungs a and b, if they hold the offers x and y. */
SwapCost swap_cost(const Ladder *ladder, int a, int b, int x, int y);
double swap_probability(SwapCost cost);

/* In XDR; to be freed. */
unsigned char *tally_encode(const SwapTally *tally, size_t *n_bytes);
/* Bytes of another length, which belong to another number of replicas, are ignored. */
void tally_decode(SwapTally *tally, const unsigned char *bytes, size_t n_bytes);
