tarn_backend_test(quick.sh BACKENDS cpu SLOW VALIDATION TIMEOUT 600)
tarn_backend_test(whole.sh BACKENDS cpu gpu SLOW VALIDATION TIMEOUT 14400)
