# shellcheck shell=bash
# Without a flag or OMP_NUM_THREADS, the ranks divide the cores that they may run on.
source "$TARN_SOURCE/tests/run/peptide.sh"
unset OMP_NUM_THREADS

peptide -deffnm md -noconfout
share=$(($(nproc) / TARN_RANKS))
expect_in md.log " $((share > 0 ? share : 1)) thread"
