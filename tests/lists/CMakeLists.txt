tarn_backend_test(no_pair_is_lost.c RANKS 1 2 4 BACKENDS cpu gpu)
tarn_backend_test(no_pair_is_lost.c BACKENDS emulated)
tarn_backend_test(aged_list_keeps_pressure.c SOURCES beads.c SLOW)
tarn_test(plan_follows_the_input.c SOURCES beads.c)
