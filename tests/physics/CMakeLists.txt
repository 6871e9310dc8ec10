foreach(fact IN ITEMS constraints_match_shake degrees_of_freedom dispersion_completes_lj first_state
                      free_rotor_keeps_energy groups_are_refused long_intervals_are_made_good random_numbers rows_are_shared
                      terms_match_definition)
  tarn_test(${fact}.c SOURCES samples.c)
endforeach()

tarn_backend_test(force_is_minus_gradient.c SOURCES samples.c scenes.c)
tarn_backend_test(virial_is_strain_derivative.c SOURCES samples.c scenes.c RANKS 1 2 4 VALIDATION)
tarn_backend_test(energy_is_conserved.c SOURCES samples.c solution.c SLOW)
tarn_backend_test(thermostat_is_canonical.c SLOW)
tarn_backend_test(barostat_is_isobaric.c SLOW)
