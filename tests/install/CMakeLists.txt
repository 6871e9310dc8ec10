tarn_test(help_answers_as_people_ask.sh)
tarn_test(manuals_list_every_flag.sh)
tarn_test(bash_completes_the_command_line.sh)
tarn_test(packages_run_the_example.sh RANKS 2 SLOW ARGS ${CMAKE_CPACK_COMMAND})
tarn_test(clone_installs_and_runs_the_example.sh RANKS 2 SLOW ARGS ${CMAKE_COMMAND} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
          -DMPI_C_COMPILER=${MPI_C_COMPILER} -DHDF5_C_COMPILER_EXECUTABLE=${HDF5_C_COMPILER_EXECUTABLE}
          -DFFTW_INCLUDE_DIR=${FFTW_INCLUDE_DIR} -DFFTW_LIBRARY=${FFTW_LIBRARY})
