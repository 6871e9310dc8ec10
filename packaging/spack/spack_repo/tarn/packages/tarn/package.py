# ruff: noqa: F403, F405
import pathlib

from spack.package import *
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage


class Tarn(CMakePackage, CudaPackage):
    """A molecular dynamics engine that takes the place of gmx mdrun."""

    # The checkout in which this file lies, under packaging/spack/spack_repo/tarn/packages/tarn.
    git = f"file://{pathlib.Path(__file__).resolve().parents[6]}"

    license("MIT")

    version("main", branch="main")

    variant("gromacs", default=False, description="Bring GROMACS, for its force fields and tools")

    depends_on("c", type="build")
    depends_on("cxx", type="build", when="+cuda")
    depends_on("cmake@3.22:", type="build")
    depends_on("mpi")
    depends_on("hdf5@1.10.7:")
    depends_on("fftw@3: precision=float")
    depends_on("zlib-api")
    depends_on("cuda@11.8:", when="+cuda")
    depends_on("gromacs", type="run", when="+gromacs")

    conflicts("platform=darwin", msg="tarn runs on Linux only")
    conflicts("platform=windows", msg="tarn runs on Linux only")

    sanity_check_is_file = ["bin/tarn"]  # noqa: RUF012

    def cmake_args(self):
        spec = self.spec
        args = [
            self.define("BUILD_TESTING", self.run_tests),
            self.define("MPI_C_COMPILER", spec["mpi"].mpicc),
            self.define("HDF5_ROOT", spec["hdf5"].prefix),
            self.define_from_variant("TARN_CUDA", "cuda"),
        ]
        if spec.satisfies("+cuda"):
            args.append(self.define("CMAKE_CUDA_COMPILER", spec["cuda"].prefix.bin.nvcc))
            if not spec.satisfies("cuda_arch=none"):
                args.append(self.define("CMAKE_CUDA_ARCHITECTURES", spec.variants["cuda_arch"].value))
        return args
