cmake_minimum_required(VERSION 3.22)
project(tarn VERSION 0.1.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests" ON)
option(TARN_CUDA "Build the CUDA back end, if there is a CUDA compiler" ON)
option(TARN_EMULATOR "Also build the CUDA back end against a stand-in that runs on an x86-64 CPU, for tests" OFF)
option(TARN_SANITIZE "Check for memory errors and undefined behaviour at run time" OFF)
option(TARN_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2") # assertions stay on
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_FLAGS_MINSIZEREL "-Os")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(MPI REQUIRED COMPONENTS C)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
if(HDF5_IS_PARALLEL) # its header includes mpi.h
  target_link_libraries(HDF5::HDF5 INTERFACE MPI::MPI_C)
endif()
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(FFTW_INCLUDE_DIR fftw3.h REQUIRED)
find_library(FFTW_LIBRARY fftw3f REQUIRED)

add_library(tarn_options INTERFACE)
target_include_directories(tarn_options INTERFACE . src ${FFTW_INCLUDE_DIR})
target_compile_definitions(tarn_options INTERFACE _GNU_SOURCE TARN_VERSION="${PROJECT_VERSION}")
target_compile_options(tarn_options INTERFACE
  "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes;-fno-math-errno>"
  "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${TARN_WERROR}>>:-Werror>")
if(TARN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(tarn_options INTERFACE # at -O2, the unrolled kernels take minutes to compile
    "$<$<COMPILE_LANGUAGE:C,CXX>:${sanitizers};-O1;-g1;-fno-omit-frame-pointer>")
  target_link_options(tarn_options INTERFACE ${sanitizers})
endif()

# What is the same with CUDA, without it and on the emulator.
file(GLOB host_sources CONFIGURE_DEPENDS src/base/*.c src/model/*.c src/cpu/*.c src/page/*.c mpi/*.c io/*.c)
add_library(tarn_host OBJECT ${host_sources})
include(src/cpu/flags.cmake)
target_link_libraries(tarn_host PUBLIC tarn_options MPI::MPI_C HDF5::HDF5 OpenMP::OpenMP_C Threads::Threads ZLIB::ZLIB
                                       ${FFTW_LIBRARY} ${CMAKE_DL_LIBS} m)

add_library(tarn_core STATIC)
target_link_libraries(tarn_core PUBLIC tarn_host)

file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS cuda/kernels/*.cu)
if(TARN_CUDA)
  include(cuda/cuda.cmake)
endif()
include(packaging/rpath.cmake)

file(GLOB run_sources CONFIGURE_DEPENDS src/run/*.c)
add_executable(tarn ${run_sources})
target_link_libraries(tarn PRIVATE tarn_core)
set_property(SOURCE src/run/version.c APPEND PROPERTY COMPILE_DEFINITIONS
             TARN_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
             TARN_CUDA_BUILD="$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,tarn>,${cuda_build},emulated>"
             TARN_PARALLEL_HDF5=$<BOOL:${HDF5_IS_PARALLEL}>)

include(src/manual/manual.cmake)
include(packaging/install.cmake)
include(packaging/package.cmake)

if(NOT BUILD_TESTING)
  return()
endif()
enable_testing()
include(tests/support/tests.cmake)
if(TARN_EMULATOR)
  include(tests/emulator/emulator.cmake)
endif()
file(GLOB test_lists CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
foreach(list IN LISTS test_lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
