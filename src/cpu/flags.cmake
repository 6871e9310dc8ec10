# The kernels are one source, compiled once for each instruction set; kernels.c chooses among them at run time.
set(kernel_flags $<$<NOT:$<CONFIG:Debug>>:-O3> -ffp-contract=fast -fno-trapping-math)
set_source_files_properties(src/cpu/kernels_portable.c src/cpu/perturbed_pairs_portable.c
                            PROPERTIES COMPILE_OPTIONS "${kernel_flags}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND kernel_flags -mavx2 -mfma -mbmi2 -mpopcnt)
  set_source_files_properties(src/cpu/kernels_avx2.c src/cpu/perturbed_pairs_avx2.c
                              PROPERTIES COMPILE_OPTIONS "${kernel_flags}")
  list(APPEND kernel_flags -mavx512f -mavx512dq -mavx512vl -mavx512bw -mprefer-vector-width=512)
  set_source_files_properties(src/cpu/kernels_avx512.c src/cpu/perturbed_pairs_avx512.c
                              PROPERTIES COMPILE_OPTIONS "${kernel_flags}")
endif()
