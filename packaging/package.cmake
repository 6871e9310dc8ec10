# What `cpack` makes: a tarball and, on Debian or Ubuntu, a .deb.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "molecular dynamics engine that takes the place of gmx mdrun")
set(CPACK_PACKAGE_FILE_NAME tarn-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The tarn authors" CACHE STRING "Whoever answers for a package: NAME <ADDRESS>")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
string(REGEX REPLACE "[^A-Za-z0-9/]" "." source_pattern ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(\\.git|build[^/]*)/")

if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "tarn reads GROMACS's .tpr files, or its .mdp, .top and .gro files, and runs
on one MPI rank or many. It writes GROMACS's trajectories, energy files and
checkpoints, and trajectories as HDF5 (H5MD).")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gromacs)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gromacs-data) # the standard force fields

# Only the launcher of its own MPI joins the ranks.
if(MPI_C_LIBRARIES MATCHES "^/usr/lib/[^;]*mpich")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS mpich)
elseif(MPI_C_LIBRARIES MATCHES "^/usr/lib/[^;]*openmpi")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
endif()

# dpkg-shlibdeps knows only Debian's own cuFFT. This is NVIDIA's package, which a toolkit from elsewhere makes needless.
if(CUDAToolkit_FOUND AND TARN_CUDA)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libcufft-${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR}")
endif()

include(CPack)
