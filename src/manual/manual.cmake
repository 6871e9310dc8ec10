# Fills the templates from the tables of commands and flags, into manual/ of the build tree.
file(GLOB manual_sources CONFIGURE_DEPENDS src/manual/*.c)
add_executable(tarn-manual ${manual_sources} src/run/commands.c src/run/flags.c)
target_link_libraries(tarn-manual PRIVATE tarn_options)

set(manual ${PROJECT_BINARY_DIR}/manual)
file(MAKE_DIRECTORY ${manual})
foreach(name tarn.1 tarn.bash _tarn tarn.fish options.md)
  set(template ${CMAKE_CURRENT_LIST_DIR}/templates/${name})
  add_custom_command(OUTPUT ${manual}/${name} COMMAND tarn-manual ${template} ${manual}/${name}
                     DEPENDS tarn-manual ${template} VERBATIM)
  list(APPEND manual_files ${manual}/${name})
endforeach()
add_custom_target(manual DEPENDS ${manual_files})
add_dependencies(tarn manual) # so that this one target builds all that is installed

add_custom_target(options-page COMMAND ${CMAKE_COMMAND} -E copy ${manual}/options.md ${PROJECT_SOURCE_DIR}/docs VERBATIM)
add_dependencies(options-page manual)
