# shellcheck shell=bash
# A rerun of a run's frames gives its tables again, with lambda and the pull's reference on the move.
source "$TARN_SOURCE/tests/xvg/solute.sh"

add_states
add_pulling
set_mdp nsteps=24 tinit=5 coulombtype=reaction-field nstxout=8 nstdhdl=8 pull-nstxout=8 pull-nstfout=16 delta-lambda=0.01 \
    pull-print-ref-value=yes rlist=0.7 pull-coord1-init=-2.48
water -deffnm md -o md.trr
set_mdp nstdhdl=400 # a rerun gives dH/dlambda of every frame
water -deffnm again -rerun md.trr
expect_same_table md.xvg again.xvg 1e-4 0.01
expect_same_table md_pullx.xvg again_pullx.xvg 1e-5 1e-5
expect_same_table md_pullf.xvg again_pullf.xvg 1e-4 1e-3

cat md.trr md.trr >twice.trr # whose steps go back
water -deffnm twice -rerun twice.trr
expect_rows_near <(cat again.xvg again.xvg) twice.xvg 1e-5 1e-3

set_mdp pull-coord1-type=constraint
water -deffnm held -rerun md.trr
expect_rows_near md_pullx.xvg held_pullx.xvg 1e-5 1e-5

sed -i 's/O -0.4 16.0/O -0.4 18.0/' topol.top
set_mdp delta-lambda=0
refused "perturbed masses" water -deffnm heavy -rerun md.trr
