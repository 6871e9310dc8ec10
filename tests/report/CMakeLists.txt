set(made_up made_up_run.c ../formats/samples.c)
tarn_test(findings_name_the_fault.c SOURCES ${made_up})
tarn_test(means_are_right_and_errors_honest.c SOURCES ${made_up})
tarn_test(page_of_a_real_run.sh)
