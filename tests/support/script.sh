# shellcheck shell=bash
# What a test script starts with: source "$TARN_SOURCE/tests/support/script.sh"
# It leaves the script in an empty folder, which is kept in the build tree for inspection. CTest sets
#   TARN          the program           TARN_NB      cpu or gpu
#   TARN_SOURCE   the project's root    TARN_RANKS   the number of ranks
#   TARN_SCRATCH  the folder            TARN_MPIRUN  the MPI launcher
set -euo pipefail

if [[ -n ${TARN_HAS_BACKEND:-} ]]; then
    "$TARN_HAS_BACKEND" gpu || exit
fi
rm -rf "${TARN_SCRATCH:?}"
mkdir -p "$TARN_SCRATCH"
cd "$TARN_SCRATCH"

fail() {
    echo "failed: $*" >&2
    exit 1
}

# mdrun FLAG...: on this test's back end and ranks.
mdrun() {
    local launcher=()
    ((TARN_RANKS == 1)) || launcher=("$TARN_MPIRUN" -n "$TARN_RANKS")
    "${launcher[@]}" "$TARN" mdrun -nb "$TARN_NB" "$@"
}

# copy_input NAME: puts the files of inputs/NAME here.
copy_input() {
    cp "$TARN_SOURCE/inputs/$1"/* .
}
