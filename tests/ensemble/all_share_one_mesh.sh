# shellcheck shell=bash
# A simulation takes the PME settings of the first in place of its own choice, and keeps them when it resumes.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp nsteps=2
make_folder a fourierspacing=0.06 ewald-rtol=1e-6
make_folder b ld-seed=8

# meshes_of LOG
meshes_of() {
    grep -o 'PME as run: .* grid [0-9 x]*' "$1" | xargs
}

water -multidir a b -deffnm md
water -multidir a b -deffnm md -cpi -nsteps 2
expect_equal "meshes in the two parts" "$(grep -c 'PME as run' b/md.log)" 2
expect_equal "meshes of b" "$(meshes_of b/md.log)" "$(meshes_of a/md.log)"
(cd b && TARN_RANKS=1 water -deffnm alone)
[[ $(meshes_of a/md.log) != "$(meshes_of b/alone.log)"* ]] || fail "b chooses that mesh by itself"
