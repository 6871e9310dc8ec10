# shellcheck shell=bash
# Whatever would make an exchange wrong is refused by name before the first step.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

# refused_with TEXT KEY=VALUE...: in the second of two replicas.
refused_with() {
    make_folder a
    make_folder b ref-t=310 "${@:2}"
    refused "$1" water -multidir a b -deffnm md -replex 4
}

refused_with "nothing to exchange" ref-t=300
refused_with "temperature is not above that of the one before it" ref-t=290
refused_with "differ in their integrator" integrator=sd
refused_with "differ in their kind of pressure coupling" pcoupl=no
refused_with "differ in their settings for Lennard-Jones forces" DispCorr=Ener
refused_with "would end on different steps" nsteps=61
refused_with "would start at step 4, but that in a at step 0" init-step=4
refused_with "one constant temperature" annealing=single annealing-npoints=2 "annealing-time=0 1" "annealing-temp=310 320"
refused "-replex needs at least two replicas" water -multidir a -replex 4
refused "-replex needs at least two replicas" water -replex 4

make_folder b ref-t=310
"$TARN" check "${water_flags[@]}" -multidir a b -nex 4 2>said
expect_in said "[b] note: -nex has no effect without -replex"

sed -i 's/-0.82/-0.84/; s/0.41/0.42/' b/topol.top
refused "differ in their charges" water -multidir a b -deffnm md -replex 4
expect_equal "files" "$(echo a/* b/*)" "a/conf.gro a/md.mdp a/topol.top b/conf.gro b/md.mdp b/topol.top"
