tarn_backend_test(pairs_match_direct_sum.c SOURCES direct.c mixture.c ../mesh/ewald.c RANKS 1 3)
tarn_backend_test(end_states_move_as_plain.c SOURCES mixture.c)
tarn_test(overlap_stays_finite.c)
