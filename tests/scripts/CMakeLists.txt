tarn_test(bench_reads_the_log.sh)
