/* A row of the list of the pairs of perturbed atoms, as the kernels take it. Lengths are in cut-offs. */
#pragma once
#include "physics/perturbed_pair.h"

enum { ROW_PARTNERS = 32 };

/* One perturbed atom, and partners of one kind. After the first n, the atom itself stands in, without parameters. */
typedef struct {
    int32_t own_slot, n;
    bool is_excluded;
    bool has_charges[2], has_lj[2]; /* in A and B */
    int32_t slot[ROW_PARTNERS];
    float qq[2][ROW_PARTNERS], c6[2][ROW_PARTNERS], c12[2][ROW_PARTNERS];
} PerturbedRow;

/* What all rows of a step share. */
typedef struct {
    SoftCore core;
    PairLambdas lambdas;
    const Position *position;
    Triangle to_cutoffs;
    Vec3 sure_units; /* for the cut-off */
} RowScene;

typedef struct {
    float x[ROW_PARTNERS], y[ROW_PARTNERS], z[ROW_PARTNERS], u[ROW_PARTNERS]; /* from each partner to the atom */
} RowDistances;

typedef struct {
    float energy[ROW_PARTNERS], force_over_r[ROW_PARTNERS], slope[ROW_PARTNERS];
} RowTerms;

typedef struct {
    RowTerms coulomb, screening, lj;
} RowParts;

FORMULA SoftTerm term_in_row(const RowTerms *terms, int k)
{
    return (SoftTerm){terms->energy[k], terms->force_over_r[k], terms->slope[k]};
}

/* What perturbed_parts gives, or zeros for a pair that is out of reach. */
FORMULA PerturbedParts parts_in_row(const RowParts *parts, int k)
{
    return (PerturbedParts){term_in_row(&parts->coulomb, k), term_in_row(&parts->screening, k),
                            term_in_row(&parts->lj, k)};
}

FORMULA PerturbedPair pair_in_row(const PerturbedRow *row, int k)
{
    return (PerturbedPair){{row->qq[0][k], row->qq[1][k]},
                           {{row->c6[0][k], row->c12[0][k]}, {row->c6[1][k], row->c12[1][k]}}};
}

/* The inner loops, for each instruction set. They stand apart from Kernels, whose files have pair.h in vector types. */
typedef struct {
    void (*find_distances)(const RowScene *scene, const PerturbedRow *row, RowDistances *apart);
    void (*add_forces)(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart, Vec3 *force);
    void (*find_parts)(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart, RowParts *parts);
    void (*add_foreign)(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart,
                        const LambdaPath *path, double *foreign);
} RowKernels;

extern const RowKernels portable_row_kernels, avx2_row_kernels, avx512_row_kernels;
