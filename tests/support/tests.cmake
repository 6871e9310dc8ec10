# Registers tests. FILE lies in the calling folder tests/AREA. The test is AREA.NAME[.BACKEND][.npRANKS], and a C
# program's target is AREA_NAME.
#
#   tarn_test(FILE [OPTION...])          once, on the host
#   tarn_backend_test(FILE [OPTION...])  once for each back end, whose name is also a label
#
# FILE.c is linked to the probe library (probe.h). It gets the back end as its first argument, and TARN_SOURCE, the
# project's root, as a macro. FILE.sh starts by sourcing script.sh, and FILE.py gets the same environment.
#
#   RANKS n...        once for each count, under mpirun where it is above 1 (default 1)
#   BACKENDS name...  of cpu, gpu and emulated (default all)
#   SOURCES file...   more C files
#   ARGS word...      more arguments
#   ENV name=value... more of the environment
#   SLOW              labelled slow, which leaves it out of the sanitizer run and off the emulator
#   VALIDATION        labelled validation: a part of that suite, except on the emulator
#   TIMEOUT seconds   (default 300)

set(TARN_PYTHON python3 CACHE STRING "The Python, with numpy, that runs the tests of tests/figures")
file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/mpi.env TARN_TEST_ENVIRONMENT REGEX "^[A-Z]")
list(APPEND TARN_TEST_ENVIRONMENT OMP_NUM_THREADS=1 OMP_WAIT_POLICY=passive)

# tarn_probe_library(NAME CORE)
function(tarn_probe_library name core)
  add_library(${name} STATIC model.c probe.c rig.c)
  target_link_libraries(${name} PUBLIC ${core})
  target_compile_definitions(${name} PUBLIC TARN_SOURCE="${PROJECT_SOURCE_DIR}")
endfunction()

# The part of a test that is particular to one back end and one count of ranks. It reads tarn_register's variables.
function(tarn_register_run backend ranks)
  set(test ${area}.${stem})
  set(labels ${backend})
  set(environment ${TARN_TEST_ENVIRONMENT} ${arg_ENV})
  if(backend)
    string(APPEND test .${backend})
  endif()
  if(ranks GREATER 1)
    string(APPEND test .np${ranks})
    list(APPEND labels mpi)
    list(APPEND environment ASAN_OPTIONS=detect_leaks=0) # Open MPI leaks in plug-ins that it has unloaded by then
  endif()
  if(arg_SLOW)
    list(APPEND labels slow)
  endif()
  if(arg_VALIDATION AND NOT backend STREQUAL emulated)
    list(APPEND labels validation)
  endif()
  set(suffix "")
  if(backend STREQUAL emulated)
    set(suffix -emulated)
  endif()

  if(file MATCHES "\\.c$")
    set(program ${area}_${stem}${suffix})
    if(NOT TARGET ${program})
      add_executable(${program} ${file} ${arg_SOURCES})
      target_link_libraries(${program} PRIVATE tarn_probe${suffix})
    endif()
    set(command $<TARGET_FILE:${program}> ${backend})
    if(ranks GREATER 1)
      list(PREPEND command ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks})
    endif()
  else()
    set(command bash ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    if(file MATCHES "\\.py$")
      set(command ${TARN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    endif()
    set(nb cpu)
    if(backend MATCHES "gpu|emulated")
      set(nb gpu)
    endif()
    if(backend STREQUAL gpu)
      list(APPEND environment TARN_HAS_BACKEND=$<TARGET_FILE:has_backend>)
    endif()
    list(APPEND environment TARN=${PROJECT_BINARY_DIR}/tarn${suffix} TARN_NB=${nb} TARN_RANKS=${ranks}
         TARN_MPIRUN=${MPIEXEC_EXECUTABLE} TARN_SOURCE=${PROJECT_SOURCE_DIR}
         TARN_SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${test})
  endif()

  add_test(NAME ${test} COMMAND ${command} ${arg_ARGS})
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}" ENVIRONMENT "${environment}"
                                          TIMEOUT ${arg_TIMEOUT} PROCESSORS ${ranks})
endfunction()

function(tarn_register file per_backend)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SLOW;VALIDATION" TIMEOUT "RANKS;BACKENDS;SOURCES;ARGS;ENV")
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  get_filename_component(stem ${file} NAME_WE)
  if(NOT arg_RANKS)
    set(arg_RANKS 1)
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 300)
  endif()
  if(NOT arg_BACKENDS)
    set(arg_BACKENDS cpu gpu emulated)
  endif()
  if(arg_SLOW OR NOT TARGET tarn_core-emulated)
    list(REMOVE_ITEM arg_BACKENDS emulated)
  endif()
  foreach(ranks IN LISTS arg_RANKS)
    if(per_backend)
      foreach(backend IN LISTS arg_BACKENDS)
        tarn_register_run(${backend} ${ranks})
      endforeach()
    else()
      tarn_register_run("" ${ranks})
    endif()
  endforeach()
endfunction()

function(tarn_test file)
  tarn_register(${file} FALSE ${ARGN})
endfunction()

function(tarn_backend_test file)
  tarn_register(${file} TRUE ${ARGN})
endfunction()
