foreach(fact IN ITEMS madelung_constants nist_water_energies virial_matches_energy)
  tarn_backend_test(${fact}.py BACKENDS cpu gpu VALIDATION)
endforeach()
