# shellcheck shell=bash
# A signal at one rank, -maxh, or the failure of one simulation stops all, with checkpoints that lose nothing.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp coulombtype=reaction-field nsteps=-1 nstxout-compressed=0 nstxout=0 nstvout=0 nstfout=0
make_folders

# expect_stopped REASON FOLDER...
expect_stopped() {
    local folder
    for folder in "${@:2}"; do
        expect_in job.err "[$folder] Stopped early by $1 at step $(checkpoint_step "$folder/md.cpt"). To go on, add -cpi md.cpt"
    done
}

launch_all
kill -s TERM "${ranks[-1]}"
expect_exit 1
expect_stopped "a signal" a b c

launch_all -cpi -maxh 0.00001
expect_exit 0
expect_stopped -maxh a b c

rm b/md.*[^p]
rm b/md_prev.cpt
(cd b && set_mdp annealing=single annealing-npoints=2 "annealing-time=0 1" "annealing-temp=300 1e9") # it explodes
launch_all -cpi
expect_exit 1
expect_equal "errors" "$(grep 'error: ' job.err | cut -c 1-3)" "[b]"
expect_stopped "the failure of another simulation" a c

cd c
set_mdp nsteps=$(($(checkpoint_step md.cpt) + 5))
TARN_RANKS=1 water -deffnm md -cpi
TARN_RANKS=1 water -deffnm whole
expect_same_run whole md
