# shellcheck shell=bash
# A run that blows up ends with one error, which the log repeats, and leaves the old final structure in place.
source "$TARN_SOURCE/tests/run/peptide.sh"

# The second water lies on the first.
awk '/ SOL|[0-9]SOL/ && ++n <= 6 { if (n <= 3) place[n] = substr($0, 21); else $0 = substr($0, 1, 20) place[n - 3] } 1' \
    "$TARN_SOURCE/inputs/peptide/conf.gro" >conf.gro
echo old >md.gro
set_mdp nsteps=-1 nstxout-compressed=1 continuation=yes
refused "step" peptide -deffnm md
expect_equal "end of the log" "$(tail -n 2 md.log)" "$(cat "$TARN_SCRATCH.last")"
expect_equal "structure" "$(cat md.gro)" old
