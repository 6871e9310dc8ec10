tarn_test(pme_choice_is_shared.c)
tarn_test(repulsion_tail_is_its_integral.c)
tarn_backend_test(lambda_mixes_end_states.c SOURCES ../mesh/ewald.c RANKS 1 4)
tarn_backend_test(lost_charge_is_named.c RANKS 2)
