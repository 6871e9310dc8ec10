tarn_backend_test(pairs_match_direct_sum.c SOURCES direct.c mixture.c ../mesh/ewald.c RANKS 1 3)
tarn_test(overlap_stays_finite.c)
