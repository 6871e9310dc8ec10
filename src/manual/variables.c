/* The table of environment variables. */
#include "base/memory.h"
#include "manual/manual.h"

// clang-format off
const Variable variables[] = {
    {"GMXLIB", "Folders with force fields, parted by colons.", "topology.md"},
    {"GMXDATA", .meaning = "The data folder of a GROMACS, whose `top` is searched next."},
    {"GMX_MAXBACKUP", .meaning = "The most backups of one file (99). With 0 or -1, files are overwritten."},
    {"OMP_NUM_THREADS", .meaning = "Threads a rank."},
    {"CUDA_VISIBLE_DEVICES", .meaning = "The GPUs that may be used."},
    {"CUDA_DEVICE_MAX_CONNECTIONS", .meaning = "The queues to a GPU. Where simulations share a rank, it is 32 unless you set it."},
    {"TARN_TRANSPORT", "How GPUs exchange data: `peer`, `mpi` or `host`.", "gpu.md#several-ranks"},
    {"TARN_SIMD", "The CPU's instruction set.", "cpu.md"},
};
// clang-format on

const size_t n_variables = COUNT(variables);
