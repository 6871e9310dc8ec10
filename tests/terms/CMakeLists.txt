set(helpers ../physics/samples.c ../physics/scenes.c)

tarn_backend_test(restraints_match_definition.c RANKS 1 2)
tarn_backend_test(long_terms_find_nearest_image.c RANKS 1 2)
tarn_backend_test(torque_skews_virial.c)
tarn_backend_test(sites_match_definition.c SOURCES site_samples.c RANKS 1 2)
tarn_backend_test(site_forces_are_gradients.c SOURCES site_samples.c ${helpers} RANKS 1 2 VALIDATION)
tarn_backend_test(impossible_terms_are_refused.c SOURCES site_samples.c)
