# shellcheck shell=bash
# A resumed run refuses a structure from which pull-coord1-start would take another value, and its cure holds.
source "$TARN_SOURCE/tests/xvg/solute.sh"

add_pulling
set_mdp nsteps=20 coulombtype=reaction-field pull-print-ref-value=yes
water -deffnm whole
water -deffnm md -nsteps 10
cp md.gro conf.gro
refused_untouched "the reference of pull coordinate 1 counts from" -cpi

init=$(sed -n 's/.*, and add \([^ ]*\) to pull-coord1-init.*/\1/p' "$TARN_SCRATCH.last" | awk '{ printf "%.9f", $1 + 0.02 }')
coordinate 1 start=no "init=$init"
water -deffnm md -cpi
expect_rows_near whole_pullx.xvg md_pullx.xvg 0 1e-4
