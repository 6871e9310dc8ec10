set(scenes scenes.c ../forces/mixture.c ../chains/molecules.c ../terms/site_samples.c ../softcore/mixture.c)

tarn_backend_test(runs_repeat_and_resume.c SOURCES ${scenes} RANKS 1 2)
tarn_backend_test(runs_repeat_and_resume.c SOURCES ${scenes} RANKS 4 SLOW)
tarn_backend_test(minimisations_repeat.c SOURCES ../minimise/descend.c RANKS 1 2)
tarn_backend_test(explosion_is_located.c SOURCES ${scenes} RANKS 1 2)
tarn_backend_test(dense_clump_loses_no_pair.c RANKS 1 2)
# glibc counts the freed blocks in its cache as in use.
tarn_backend_test(memory_stays_flat.c ENV GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
tarn_backend_test(memory_stays_flat.c RANKS 2 BACKENDS cpu gpu)
tarn_backend_test(small_device_is_told_its_need.c BACKENDS emulated)
