tarn_test(pme_choice_is_shared.c)
tarn_backend_test(lambda_mixes_end_states.c SOURCES ../mesh/ewald.c RANKS 1 4)
