# The tests of the emulator itself.
if(NOT TARGET tarn_emulator)
  return()
endif()

add_library(emulator_kernels STATIC)
tarn_emulate_kernels(emulator_kernels kernels.cu)

foreach(test deadlock_is_reported libraries_match streams_keep_order threads_meet)
  add_executable(emulator_${test} ${test}.c)
  target_link_libraries(emulator_${test} PRIVATE emulator_kernels)
  add_test(NAME emulator.${test} COMMAND emulator_${test})
endforeach()
