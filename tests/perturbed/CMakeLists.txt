set(helpers ../physics/samples.c ../physics/scenes.c)

tarn_backend_test(terms_follow_lambda.c SOURCES ${helpers} RANKS 1 2 VALIDATION)
tarn_backend_test(motion_follows_lambda.c SOURCES ../physics/samples.c ../chains/molecules.c RANKS 1 2)
