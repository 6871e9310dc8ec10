foreach(test
    alchemy_and_pull_are_checked
    all_problems_are_listed_once
    atoms_follow_their_groups
    bad_input_is_explained
    default_groups_have_their_atoms
    doubtful_input_is_warned_of
    files_are_read_as_people_save_them
    limits_come_before_memory
    logged_settings_repeat_the_run
    settings_page_is_current
    settings_reach_the_parameters
    start_and_references_follow_their_files
    structures_keep_every_digit)
  tarn_test(${test}.c SOURCES sample.c)
endforeach()
tarn_test(alchemy_and_pull_equal_grompps.c)
tarn_backend_test(groups_and_grids_have_limits.sh BACKENDS cpu)
tarn_backend_test(names_stay_text.sh BACKENDS cpu)
