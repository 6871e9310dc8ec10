tarn_backend_test(pairs_match_direct_sum.c BACKENDS cpu RANKS 1 2)
tarn_backend_test(failures_stop_all_ranks.c SOURCES ../pull/pulled.c RANKS 1 2)
tarn_backend_test(kernels_and_threads_agree.c BACKENDS cpu)
