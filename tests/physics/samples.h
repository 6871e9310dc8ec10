/* Bonded terms and update groups that several tests use. */
#pragma once
#include "tests/physics/exact.h"

enum { MAX_SAMPLE_LINES = 4, SAMPLE_MAP_POINTS = 24 };

typedef struct {
    const char *name;
    TermKind kind;
    int n_lines;
    TermValues lines[MAX_SAMPLE_LINES];
} TermSample;

extern const TermSample term_samples[];
extern const size_t n_term_samples;

/* On the atoms from `first` on. A CMAP term gets a rough map of its own. */
void add_term_sample(Model *model, const TermSample *sample, int32_t first);

/* Five atoms with bonds of 0.14 nm and a random orientation; the first is at the origin. */
void lay_chain(Model *model, double angle_degrees, double dihedral_degrees, Exact *r);

typedef struct {
    const char *name;
    int n_arms; /* 0 for a water */
    int n_water_sites;
    double centre_u, arm_u;
} GroupSample;

extern const GroupSample group_samples[];
extern const size_t n_group_samples;

/* At rest, with its constraints met and its atoms excluded from each other. Returns its first atom. */
int32_t add_group_sample(Model *model, const GroupSample *sample, const double x_nm[3]);
