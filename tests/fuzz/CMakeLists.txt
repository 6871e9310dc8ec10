option(TARN_FUZZ "Also build a libFuzzer program for each reader; needs clang" OFF)

set(targets target.c scratch.c promises.c run_targets.c top_target.c frame_targets.c cpt_target.c
            page_targets.c ../formats/samples.c ../report/made_up_run.c)
set(confined LINKER:--wrap=find_in_folders,--wrap=find_data_file,--wrap=add_library_folders) # see scratch.c

tarn_test(damage_does_no_harm.c SOURCES ${targets})
target_link_options(fuzz_damage_does_no_harm PRIVATE ${confined})

add_library(fuzz_entry OBJECT libfuzzer.c)
target_link_libraries(fuzz_entry PRIVATE tarn_options)

if(TARN_FUZZ)
  # The readers and the model alone, since the back ends take minutes to compile with the sanitizers.
  file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/io/*.c ${PROJECT_SOURCE_DIR}/src/base/*.c
       ${PROJECT_SOURCE_DIR}/src/model/*.c ${PROJECT_SOURCE_DIR}/src/page/*.c)
  add_library(fuzz_readers STATIC ${readers} ${targets})
  set(checks -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz_readers PRIVATE ${checks} -fsanitize=fuzzer-no-link -Wno-source-uses-openmp -O1 -gline-tables-only)
  # The dictionary has the keys, and tracing each comparison with them takes most of the time.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/io/mdp.c PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  target_compile_definitions(fuzz_readers PRIVATE TARN_SOURCE="${PROJECT_SOURCE_DIR}")
  target_link_libraries(fuzz_readers PUBLIC tarn_options HDF5::HDF5 ZLIB::ZLIB m)
  foreach(format mdp top gro pdb g96 ndx tpr cpt trr xtc edr log)
    add_executable(fuzz-${format} $<TARGET_OBJECTS:fuzz_entry>)
    target_link_libraries(fuzz-${format} PRIVATE fuzz_readers)
    target_link_options(fuzz-${format} PRIVATE ${checks} -fsanitize=fuzzer ${confined})
  endforeach()
endif()
