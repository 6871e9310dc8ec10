foreach(fact IN ITEMS constraints_match_shake degrees_of_freedom dispersion_completes_lj first_state
                      free_rotor_keeps_energy groups_are_refused random_numbers rows_are_shared terms_match_definition)
  tarn_test(${fact}.c SOURCES samples.c)
endforeach()
