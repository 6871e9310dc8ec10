# shellcheck shell=bash
# Replicas stop for a signal on one step, and lose nothing. After one has failed, the checkpoints are still a set.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp coulombtype=reaction-field nsteps=-1 nstxout-compressed=0 nstxout=0 nstvout=0 nstfout=0 nstlog=0
make_folders
flags=(-replex 15 -nex 4 -reseed 1)

launch_all "${flags[@]}" -cpt 0.001
await "a second checkpoint" test -e c/md_prev.cpt
kill -s TERM "${ranks[-1]}"
expect_exit 1
step=$(checkpoint_step a/md.cpt)
expect_equal "replicas that stopped at step $step" "$(grep -c "Stopped early by a signal at step $step\." job.err)" 3

# With its next checkpoint, b fails to write.
launch_all "${flags[@]}" -cpi -cpt 0.001
mv b gone
expect_exit 1
mv gone b
expect_equal "errors" "$(grep 'error: ' job.err | cut -c 1-3)" "[b]"
expect_equal "others" "$(grep -c 'Stopped early by the failure of another simulation' job.err)" 2

set_mdp nsteps=$(($(checkpoint_step a/md.cpt) + 20))
make_folders
water -multidir "${folders[@]}" "${flags[@]}" -deffnm md -cpi
water -multidir "${folders[@]}" "${flags[@]}" -deffnm whole
for folder in "${folders[@]}"; do
    expect_same_run "$folder/whole" "$folder/md"
    expect_equal "exchanges of $folder" "$(exchanges_of "$folder/md.log")" "$(exchanges_of "$folder/whole.log")"
done
