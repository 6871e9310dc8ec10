# shellcheck shell=bash
# A minimisation runs beside dynamics, with the files that no flag names from its own folder, and reruns do so too.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp nsteps=6 coulombtype=reaction-field
make_folder a
make_folder b integrator=steep gen-vel=no tcoupl=no pcoupl=no
sed -i 's/^\[ system \]/[ position_restraints ]\n1 1 100 100 100\n&/' b/topol.top
cp conf.gro b/restraint.gro
water -multidir a b -deffnm md
mdrun -multidir a b -deffnm again -f ../md.mdp -p topol.top -maxwarn 3 -reprod -rerun md.gro
for folder in a b; do
    cd $folder
    water -deffnm alone
    expect_same_run alone md
    mdrun -deffnm alone_again -f ../md.mdp -p topol.top -maxwarn 3 -reprod -rerun md.gro
    expect_same_run alone_again again
    cd ..
done
expect_in b/md.log "Position Rest."
