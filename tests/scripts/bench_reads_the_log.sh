#!/usr/bin/env bash
# scripts/bench finds every figure in the log, leaves the input's folder as it was, and passes a failure on.
# shellcheck source=tests/support/script.sh
source "$TARN_SOURCE/tests/support/script.sh"

bench() {
    "$TARN_SOURCE/scripts/bench" -n 20 -w 5 "$@"
}

cp -r "$TARN_SOURCE/inputs/peptide" 'my peptide'
bench -t 'my peptide' -- -nb cpu >table
# At 2 fs a step, microseconds a step times ns/day is 172,800.
awk '/^my peptide/ { good = $3 == 2925 && $4 * $5 > 172000 && $4 * $5 < 173600 && $6 > 1 } END { exit !good }' table ||
    fail "the figures do not fit together: $(cat table)"
grep -q '^  Pairs  *20 ' table || fail "no table of the 20 timed steps by stage"
ASAN_OPTIONS=detect_leaks=0 bench -r 2 'my peptide' -- -nb cpu >table # Open MPI leaks
awk '/^my peptide/ { good = $6 + 0 > 1 } END { exit !good }' table || fail "no memory with two ranks: $(cat table)"
diff -r "$TARN_SOURCE/inputs/peptide" 'my peptide' || fail "the input changed"

echo 'no-such-key = 1' >>'my peptide/md.mdp'
! bench 'my peptide' 2>said || fail "a failed run passed"
grep -q no-such-key said || fail "the cause is not shown"
