# shellcheck shell=bash
# Without a flag or OMP_NUM_THREADS, the ranks divide the cores that they may run on.
source "$TARN_SOURCE/tests/run/peptide.sh"
unset OMP_NUM_THREADS

peptide -deffnm md -noconfout
share=$(($(nproc) / TARN_RANKS))
expect_in md.log " $((share > 0 ? share : 1)) thread"

# A binding from outside is kept, and is all that the ranks divide.
first_core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
taskset -cp "$first_core" $$ >/dev/null
peptide -deffnm bound -noconfout
expect_in bound.log " 1 thread a rank"
