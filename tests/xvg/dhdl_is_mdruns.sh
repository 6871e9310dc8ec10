# shellcheck shell=bash
# In each of its forms, dhdl.xvg has mdrun's header to the byte, and its numbers.
source "$TARN_SOURCE/tests/xvg/beside_gromacs.sh"

compare() {
    run_both "$@"
    expect_same_table theirs.xvg ours.xvg 1e-4 0.02
}

add_states
compare
expect_equal "terms" "$(terms_of ours.edr)" "$(terms_of theirs.edr)"
set_mdp calc-lambda-neighbors=1 init-lambda-state=3 dhdl-print-energy=total fep-lambdas= dhdl-derivatives=no nstdhdl=8
compare -xvg xmgr
set_mdp dhdl-derivatives=yes dhdl-print-energy=no nstdhdl=4 init-lambda-state=1 delta-lambda=0.01
compare
set_mdp init-lambda-state=-1 init-lambda=0.3 delta-lambda=0 coul-lambdas= bonded-lambdas= "fep-lambdas=0.1 0.6"
compare
set_mdp fep-lambdas=
compare
set_mdp delta-lambda=0.01
compare -xvg none
! grep '^[#@]' ours.xvg || fail "-xvg none leaves a header"
expect_equal "lambda of the last frame" "$(command "$GMX" dump -f ours.trr 2>&1 | grep -o 'lambda= *[0-9.]*' | tail -n 1)" \
    "$(command "$GMX" dump -f theirs.trr 2>&1 | grep -o 'lambda= *[0-9.]*' | tail -n 1)"
