/* What the writer and the reader of checkpoints agree on.
 *
 * A header is followed by the entries that its flags name, in the order of their bits, each as count, type and data.
 * Histories, the list of output files and a footer come after them. GROMACS reads nothing beyond the footer. */
#pragma once

enum { CPT_MAGIC = 171817, CPT_FOOTER = 171819 };

/* The oldest that mdrun takes has the shortest header, and every release reads it. The newest is that of GROMACS 2026.
 */
enum { CPT_OLDEST_VERSION = 6, CPT_NEWEST_VERSION = 23 };

#define CPT_PROGRAM "tarn"

typedef enum {
    CPT_LAMBDAS = 0,
    CPT_BOX = 1,
    CPT_BOX_VELOCITY = 3,
    CPT_NOSE_HOOVER_XI = 5,
    CPT_THERMOSTAT_WORK = 6,
    CPT_POSITIONS = 7,
    CPT_VELOCITIES = 8,
    CPT_NOSE_HOOVER_RATE = 18,
    CPT_LAMBDA_STATE = 24,
    CPT_BAROSTAT_WORK = 27,
    CPT_PULL_CENTRES = 28
} CptEntry;
typedef enum { CPT_INT, CPT_FLOAT, CPT_DOUBLE } CptType;
