# shellcheck shell=bash
# Each simulation of -multidir gives the bits of the same run alone, on as many ranks as it got.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp nsteps=12
make_folders
sed -i 's/^\[ system \]/#include "own.itp"\n&/' ./?/topol.top
touch {a,b,c}/own.itp
water -multidir a b/ "$PWD/c" -deffnm md 2>job.err || fail "$(cat job.err)"
expect_in job.err "[a] Running on"
expect_in job.err "All 3 simulations together"
[[ ! -e md.log ]] || fail "a log lies outside the folders"

total=0
for folder in "${folders[@]}"; do
    own_ranks=$(sed -n 's/^Running on.*: \([0-9]*\) rank.*/\1/p' "$folder/md.log")
    total=$((total + own_ranks))
    (cd "$folder" && TARN_RANKS=$own_ranks water -deffnm alone)
    [[ -s $folder/md.h5md ]] || fail "$folder has no trajectory"
    expect_same_run "$folder/alone" "$folder/md"
done
expect_equal "ranks in use" $total $((TARN_RANKS > 3 ? TARN_RANKS : 3))
if cmp -s a/md.gro b/md.gro; then
    fail "two simulations ran from one input"
fi
