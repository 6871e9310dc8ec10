foreach(test
    bad_input_is_explained
    default_groups_have_their_atoms
    docs_name_every_honoured_key
    doubtful_input_is_warned_of
    files_are_read_as_people_save_them
    gro_keeps_every_digit
    logged_settings_repeat_the_run
    settings_reach_the_parameters
    thermostats_follow_their_groups)
  tarn_test(${test}.c SOURCES sample.c)
endforeach()
