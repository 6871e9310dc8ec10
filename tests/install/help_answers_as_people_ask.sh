# shellcheck shell=bash
# The help and the version come on standard output, however they are asked for.
source "$TARN_SOURCE/tests/support/script.sh"

# answers FILE WORD...
answers() {
    "$TARN" "${@:2}" >answer
    cmp answer "$1" || fail "tarn ${*:2}"
}

"$TARN" --version >version
for line in '^tarn [0-9.]*, built with' '^MPI: .*[0-9]\.[0-9]' '^HDF5: *[12]\.[0-9]' '^FFTW: .*3\.[0-9]' '^Compiler: .*[0-9]'; do
    grep -q "$line" version || fail "--version has no line $line"
done
grep -q 'without CUDA' version || grep -q '^CUDA: *[0-9]*\.[0-9]' version || fail "--version has no version of CUDA"
answers version -version
answers version version
answers version mdrun -version

"$TARN" --help >overview
answers overview -h
answers overview help
for command in mdrun check convert report; do
    grep -q "^  $command " overview || fail "--help lacks $command"
    "$TARN" "$command" -h >usage
    grep -q "^Usage: .*tarn $command" usage || fail "$command -h"
    answers usage "$command" --help
    answers usage help "$command"
    answers usage --help "$command"
done

! "$TARN" help grompp 2>message || fail "there is help for a command that is none"
grep -q "none called 'grompp'" message || fail "the unknown command is not named"
