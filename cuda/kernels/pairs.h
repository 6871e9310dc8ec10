/* The pair list, and the kernels that build, prune and use it.
 *
 * A warp takes a task: one cluster of i atoms, which it holds in registers, and a list of single j atoms, one for each
 * lane. Entries stand in three runs: those with a mask, those with Lennard-Jones, and those with charge alone. The
 * outer list has the masks after its entries. The inner list is pruned from it, to the same offsets of a second array.
 */
#pragma once
#include "physics/pair.h"
#include "sort.h"

typedef enum {
    KIND_SINGLES,
    KIND_BARE,
    KIND_TRIPLES,        /* with Lennard-Jones on the head at most */
    KIND_TRIPLES_ALL_LJ, /* as CHARMM's water */
} ClusterKind;

/* An entry is a slot. Where the box is so thin that the nearest image may not be the one meant, the entry's top bits
 * hold, for each box vector, the signed number of quarter boxes nearest to its distance from the cluster. It
 * names the same image until the two have moved 3/8 of a box against each other, which the list's plan rules out. */
enum { IMAGE_BITS = 4, IMAGED_SLOT_BITS = 32 - 3 * IMAGE_BITS };

/* Bit i of a mask: excluded from i atom i. Bit SKIP_BIT + i: that pair is counted elsewhere. */
enum { SKIP_BIT = 8 };

enum { LIST_ALIGNMENT = 8 }; /* words */

typedef struct {
    uint16_t n_lj, n_all; /* each includes the runs before it */
} RunEnds;

typedef struct WIDE {
    int32_t first, first_tail; /* slots */
    uint32_t start;            /* in units of LIST_ALIGNMENT */
    uint8_t kind, n_atoms, imaged;
    int32_t n_masked;
    RunEnds outer, inner;
} Task;

/* What a search needs, whether or not there was room; zero before it. */
typedef struct {
    uint32_t n_tasks, n_units; /* of LIST_ALIGNMENT words */
    int32_t out_of_range;      /* an entry did not fit its bits */
} ListSize;

typedef struct {
    Task *tasks; /* those not in use have no atoms */
    uint32_t *outer, *inner;
    ListSize *size;
    uint32_t task_capacity, unit_capacity;
} PairList;

typedef struct {
    PairList list;
    bool nonlocal; /* j atoms of the halo, and not of the home */
    float radius_nm;
    Census census;
    CellGrid grids[N_CLASSES];
    int class_interacts[N_CLASSES]; /* HAS_ flags of any atom in the class */
    ClusterKind triple_kind;
    const Geometry *geometry;
    const SortFindings *findings;
    const Cluster *clusters;
    const int32_t *bin_start;
    const Placed *placed;
    const int64_t *exclusion_start;
    const int32_t *excluded;
} SearchArgs;

EXPORTED const Kernel search_kernel; /* any number of warps */

typedef struct {
    PairList list;
    PairParams params;
    float inner_u;  /* for pruning */
    float far_away; /* each coordinate of a cluster's missing atoms: beyond the cut-off of all that it lists */
    const Geometry *geometry;
    Slots slots;
    uint32_t dummy_slot;
    float weight;           /* of the forces; `lj` has it already */
    const LennardJones *lj; /* n_lj_types squared, the dummy's type included */
    int32_t n_lj_types;
    Stripes sums;
    ForceTiers tiers;
} PairArgs;

enum { N_LJ_FORMS = 3 };

typedef struct {
    int degree; /* serves any screening up to this one */
    bool energy;
    Kernel kernels[N_LJ_FORMS];
} PairFlavour;

/* A block of one warp for each task: larger blocks would hold their registers until their longest task ends. */
EXPORTED const Kernel prune_kernel;
EXPORTED const PairFlavour pair_flavours[], exact_pair_flavours[]; /* by rising degree, up to the highest */
