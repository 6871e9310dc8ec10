tarn_backend_test(potentials_match_definitions.c SOURCES pulled.c RANKS 1 3)
tarn_backend_test(constraints_hold.c SOURCES pulled.c RANKS 1 2)
tarn_backend_test(steps_are_followed.c SOURCES pulled.c ../minimise/descend.c RANKS 1 2)
tarn_backend_test(umbrella_gives_the_profile.c SOURCES pulled.c BACKENDS cpu gpu)
