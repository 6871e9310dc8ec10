tarn_backend_test(each_equals_its_lone_run.sh)
tarn_backend_test(each_equals_its_lone_run.sh RANKS 2 4 BACKENDS cpu gpu SLOW)
tarn_backend_test(all_stop_together.sh RANKS 1 2 BACKENDS cpu gpu SLOW)
tarn_test(bad_input_stops_all_untouched.sh)
