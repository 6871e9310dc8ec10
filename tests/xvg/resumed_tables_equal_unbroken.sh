# shellcheck shell=bash
# An alchemical, pulled run in parts, which end on searches and between them, within an average and with rows waiting for
# an energy frame, gives the bytes of the unbroken run.
source "$TARN_SOURCE/tests/xvg/solute.sh"

add_states
add_pulling
coordinate 2 type=constraint geometry=distance "groups=3 4" start=yes
set_mdp nsteps=18 coulombtype=reaction-field pull-xout-average=yes pull-nstxout=4 pull-print-com=yes \
    pull-pbc-ref-prev-step-com=yes delta-lambda=0.01
water -deffnm whole
expect_equal "rows of dH/dlambda" "$(times_of whole.xvg)" "0 0.008 0.016 0.024 0.032"
expect_equal "rows of forces" "$(rows_of whole_pullf.xvg | wc -l)" 19
water -deffnm md -cpi -nsteps 10
water -deffnm md -cpi -nsteps 2
printf '0.0260\t1.' >>md_pullf.xvg # as a kill may leave it
water -deffnm md -cpi
expect_same_run whole md

[[ $TARN_NB == cpu && $TARN_RANKS == 1 ]] || exit 0
rm whole* md[._][^m]*
set_mdp separate-dhdl-file=no nstenergy=16
water -deffnm whole
water -deffnm md -cpi -nsteps 13
water -deffnm md -cpi
expect_same_run whole md
