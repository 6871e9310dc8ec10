# Programs remember the folders of their libraries, in the build tree and installed alike, and so run without modules or
# LD_LIBRARY_PATH. CMake alone leaves out those that the compiler searches: cuFFT's, and whatever is in LIBRARY_PATH.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(libraries ${MPI_C_LIBRARIES} ${FFTW_LIBRARY} ${ZLIB_LIBRARIES} ${OpenMP_C_LIBRARIES}
              ${HDF5_C_LIBRARIES} ${HDF5_C_LIBRARY}) # the latter, if HDF5 came with CMake files of its own
if(CUDAToolkit_FOUND AND TARN_CUDA)
  list(APPEND libraries ${CUDA_cufft_LIBRARY})
endif()
list(FILTER libraries INCLUDE REGEX "^/.*\\.so")
foreach(library IN LISTS libraries)
  file(REAL_PATH ${library} library)
  cmake_path(GET library PARENT_PATH folder)
  if(NOT folder MATCHES "^(/usr)?/lib(64|/${CMAKE_LIBRARY_ARCHITECTURE})?$")
    list(APPEND CMAKE_INSTALL_RPATH ${folder})
  endif()
endforeach()
