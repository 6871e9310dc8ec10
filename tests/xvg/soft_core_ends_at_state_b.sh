# shellcheck shell=bash
# Slow growth with a soft core does not go on past lambda = 1: not by -nsteps, from a checkpoint or in a rerun.
source "$TARN_SOURCE/tests/xvg/solute.sh"

set_mdp free-energy=yes init-lambda=0.5 delta-lambda=0.125 nsteps=2 nstdhdl=1 nstcalcenergy=1 nstxout=6 sc-alpha=0.5
too_far="after step 4, delta-lambda takes lambda above 1"
refused "$too_far" water -deffnm md -nsteps 5
refused "$too_far" water -deffnm md -nsteps -1
water -deffnm md
refused_untouched "$too_far" -cpi -nsteps 3
water -deffnm md -cpi -nsteps 2

set_mdp "fep-lambdas=0 1"
water -deffnm held -nsteps 6 -o held.trr
set_mdp fep-lambdas=
refused "$too_far" water -deffnm again -rerun held.trr
