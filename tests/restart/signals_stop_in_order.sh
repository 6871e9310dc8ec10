# shellcheck shell=bash
# TERM, INT and USR1 at one rank, and -maxh, end even a run without output with a checkpoint that loses nothing.
source "$TARN_SOURCE/tests/restart/water.sh"

set_mdp coulombtype=reaction-field nsteps=-1
set_mdp nstxout-compressed=0 nstxout=0 nstvout=0 nstfout=0 nstlog=0 nstcalcenergy=1000000000 nstenergy=1000000000

reached=0
expect_stopped() {
    local step
    step=$(checkpoint_step md.cpt)
    expect_in job.err "Stopped early by $1 at step $step."
    ((step > reached)) || fail "the checkpoint is still of step $step"
    [[ ! -e md.gro ]] || fail "a run that is not complete wrote its structure"
    reached=$step
}

is_new() {
    [[ -e md.cpt && ! md.cpt -ef seen.cpt ]]
}

# start FLAG...: returns after the first step's checkpoint. A signal before that stops a run that has gained nothing.
start() {
    [[ ! -e md.cpt ]] || ln -f md.cpt seen.cpt
    launch "$@"
    await "the first checkpoint" is_new
}

# Not every build of mpirun does, whatever it runs.
launcher_passes_usr1() {
    "$TARN_MPIRUN" -n 1 bash -c 'trap "touch passed; exit" USR1; touch ready; for _ in {1..30}; do sleep 0.1; done' &
    await "a shell under mpirun" test -e ready
    kill -s USR1 $!
    wait $! || true
    [[ -e passed ]]
}

signals=(TERM INT USR1)
((TARN_RANKS == 1)) || signals=(TERM)
for signal in "${signals[@]}"; do
    start -deffnm md -cpi
    kill -s "$signal" "${ranks[-1]}"
    expect_exit 1
    expect_stopped "a signal"
done
if ((TARN_RANKS > 1)); then
    start -deffnm md -cpi
    kill -s USR1 "${ranks[@]}" # as Slurm does
    expect_exit 1
    expect_stopped "a signal"
    if launcher_passes_usr1; then
        start -deffnm md -cpi
        kill -s USR1 "$job"
        expect_exit 1
        expect_stopped "a signal"
    fi
    start -deffnm md -cpi -cpt 0
    kill -s TERM "$job" # Open MPI kills the ranks, whether or not they have finished
    await "mpirun to end after TERM" has_ended
    reached=$(checkpoint_step md.cpt)
else
    start -deffnm md -cpi
    kill -s STOP "$job"
    kill -s TERM "$job"
    kill -s INT "$job"
    kill -s CONT "$job"
    expect_exit 2
    expect_stopped "a signal"
    launch -deffnm md -cpi -maxh 0.00001
    expect_exit 0
    expect_stopped -maxh
fi

set_mdp nsteps=$((reached + 5))
water -deffnm md -cpi
water -deffnm whole
expect_same_run whole md
