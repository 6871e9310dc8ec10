# shellcheck shell=bash
# A failure on one rank ends the job, with one message and no hang.
source "$TARN_SOURCE/tests/support/script.sh"
starve_last_rank=$1

# fails_with TEXT COMMAND...
fails_with() {
    local status=0
    timeout 60 "${@:2}" 2>stderr || status=$?
    ((status != 0 && status != 124)) || fail "the exit status is $status for: ${*:2}"
    [[ $(grep -c 'error:' stderr) == 1 ]] || fail "not one message: $(cat stderr)"
    grep -q "$1" stderr || fail "no '$1' in: $(cat stderr)"
}

copy_input peptide
run=("$TARN" mdrun -nb cpu -f md.mdp -c conf.gro -p topol.top -deffnm md)

# All ranks get one command, since several crash the launcher of Open MPI 5.0.7.
mkdir elsewhere
# shellcheck disable=SC2016
astray=(sh -c '[ "${PMIX_RANK:-$PMI_RANK}" != 2 ] || cd elsewhere; exec "$@"' sh)
fails_with 'cannot read .*on rank 2' "$TARN_MPIRUN" -n 3 "${astray[@]}" "${run[@]}"
fails_with 'npme 4' "$TARN_MPIRUN" -n 3 "${run[@]}" -npme 4
fails_with 'started 4 tasks' env SLURM_STEP_NUM_TASKS=4 "${run[@]}"
[[ ! -e md.log ]] || fail "a run that did not start left a log"

# Open MPI is told to behave as srun does, which by default lets the other tasks go on.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 OMPI_MCA_orte_abort_on_non_zero_status=0
fails_with 'out of host memory' "$TARN_MPIRUN" -n 3 "$starve_last_rank"
