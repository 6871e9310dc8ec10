# shellcheck shell=bash
# A run with exchanges gives the same bits and statistics in parts, which end on exchanges, just after them and between
# searches; also where a kill has left one replica's checkpoint behind the others.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp nsteps=18 pull=yes pull-ngroups=2 pull-group1-name=one pull-group2-name=two pull-group1-pbcatom=1 \
    pull-group2-pbcatom=76 pull-pbc-ref-prev-step-com=yes "pull-coord1-groups=1 2" pull-coord1-init=0.3 pull-coord1-k=500 \
    pull-nstxout=1 pull-nstfout=3 pull-fout-average=yes
printf '[ System ]\n%s\n[ one ]\n1 2 3 4 5 6\n[ two ]\n76 77 78 79 80 81\n' "$(seq 375)" >index.ndx
make_folders
(cd b && set_mdp nstlist=12)

replicas() {
    water -multidir "${folders[@]}" -n ../index.ndx -replex 4 -reseed 1 "$@" 2>job.err || fail "$(cat job.err)"
}

replicas -deffnm whole
grep -q '^Repl ex.* 0 x  1' a/whole.log || fail "a and b were never exchanged"
replicas -deffnm md -cpi -nsteps 5
replicas -deffnm md -cpi -nsteps 3
replicas -deffnm md -cpi -nsteps 6
mv b/md_prev.cpt b/md.cpt
replicas -deffnm md -cpi
expect_equal "replicas that go back" "$(grep 'goes back to step 8' job.err | cut -c 1-3 | sort | xargs)" "[a] [c]"
for folder in "${folders[@]}"; do
    expect_same_run "$folder/whole" "$folder/md"
    for table in pullx pullf; do
        diff <(grep -v '^#' "$folder/whole_$table.xvg") <(grep -v '^#' "$folder/md_$table.xvg") || fail "$table differs"
    done
    expect_equal "rows of $folder" "$(grep -c '^[0-9]' "$folder/md_pullx.xvg")" 19
    expect_equal "exchanges of $folder" "$(exchanges_of "$folder/md.log")" "$(exchanges_of "$folder/whole.log")"
done
expect_in a/md.log "Repl  4 attempts, 2 odd, 2 even"
