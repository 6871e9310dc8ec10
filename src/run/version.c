/* What this tarn is, and what it was built with. */
#include "run/version.h"
#include "io/trajectory.h"
#include "mpi/ranks.h"

#include <fftw3.h>

void version_print(FILE *stream)
{
#ifdef TARN_CUDA
    fputs("tarn " TARN_VERSION ", built with CUDA\nCUDA:       " TARN_CUDA_BUILD "\n", stream);
#else
    fputs("tarn " TARN_VERSION ", built without CUDA\n", stream);
#endif
    char mpi[128], hdf5[32];
    ranks_library_version(mpi, sizeof mpi);
    h5md_library_version(hdf5, sizeof hdf5);
    fprintf(stream, "MPI:        %s\n", mpi);
    fprintf(stream, "HDF5:       %s, %s\n", hdf5, TARN_PARALLEL_HDF5 ? "parallel" : "serial");
    fprintf(stream, "FFTW:       %s\n", fftwf_version);
    fputs("Compiler:   " TARN_COMPILER "\n", stream);
}
