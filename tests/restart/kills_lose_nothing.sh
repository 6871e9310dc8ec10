# shellcheck shell=bash
# SIGKILL at random moments leaves a readable trajectory up to the checkpoint, from which the run ends as the unbroken
# one does. Arguments: the dump program, the number of kills, the seed.
source "$TARN_SOURCE/tests/xvg/solute.sh"

n_kills=$2
RANDOM=$3
add_states
add_pulling
# The run spends most of its time in writing frames and checkpoints.
set_mdp coulombtype=reaction-field nsteps=120 nstlist=5 nstxout-compressed=1 nstxout=2 nstvout=2 nstenergy=4 nstlog=8 \
    pull-xout-average=yes

now_ms() {
    echo $((${EPOCHREALTIME/[.,]/} / 1000))
}

launch -deffnm whole -cpt 0
started_ms=$(now_ms)
await "the unbroken run" grep -q Performance job.err
span_ms=$(($(now_ms) - started_ms))
expect_exit 0
"$dump" whole.h5md >whole.h5md.txt

expect_frames_up_to_checkpoint() {
    local step
    step=$(checkpoint_step md.cpt)
    ((step > 0)) || return 0
    "$dump" md.h5md "$step" >frames.txt || fail "md.h5md does not open after a kill, with a checkpoint of step $step"
    awk -v step="$step" '$1 == "spacing" || $2 < step' whole.h5md.txt | cmp - frames.txt ||
        fail "frames before the checkpoint of step $step are missing or wrong"
}

# Each run is killed up to three times before it may finish.
kills=0 in_checkpoint=0 runs=0
while ((kills < n_kills)); do
    rm -f md.{cpt,cpt.part,h5md,full.h5md,edr,log,gro,xvg} md_pull?.xvg md_prev.cpt
    for ((hits = 1 + RANDOM % 3; hits > 0 && kills < n_kills; hits--)); do
        launch -deffnm md -cpi -cpt 0 -nobackup
        sleep "$((RANDOM % span_ms * 2 / 3))e-3"
        kill -s KILL "${ranks[@]}" 2>/dev/null || true
        if wait "$job" 2>/dev/null; then
            span_ms=$((span_ms * 9 / 10 + 1))
            break
        fi
        ! grep 'error: ' job.err || fail "the run did not resume"
        kills=$((kills + 1))
        [[ ! -e md.cpt.part ]] || in_checkpoint=$((in_checkpoint + 1))
        [[ ! -e md.cpt ]] || expect_frames_up_to_checkpoint
    done
    trap - EXIT
    water -deffnm md -cpi -nobackup 2>job.err || fail "the run did not resume: $(cat job.err)"
    expect_same_run whole md
    runs=$((runs + 1))
done
echo "$kills kills of $runs runs on $TARN_RANKS ranks, $in_checkpoint of them while a checkpoint was being written"
