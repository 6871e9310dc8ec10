# shellcheck shell=bash
# pullx.xvg and pullf.xvg have mdrun's names, headers and numbers, whatever they are asked to print.
source "$TARN_SOURCE/tests/xvg/beside_gromacs.sh"

compare() {
    run_both -xvg xmgrace
    expect_same_table theirs_pullx.xvg ours_pullx.xvg 1e-4 1e-4
    expect_same_table theirs_pullf.xvg ours_pullf.xvg 1e-3 0.02
}

add_pulling
set_mdp pull-nstxout=4 pull-nstfout=2 pcoupl=no
compare
expect_equal "terms" "$(terms_of ours.edr)" "$(terms_of theirs.edr)"
set_mdp pull-nstfout=0
run_both -xvg xmgrace
expect_same_table theirs.xvg ours.xvg 1e-4 1e-4

set_mdp pull-nstfout=3 pull-print-com=yes pull-print-ref-value=yes pull-print-components=yes pull-cylinder-r=0.6
# GROMACS 2026.3 finds no atoms in a cylinder that follows another geometry.
coordinate 1 geometry=cylinder "groups=7 4" "dim=N N Y" "vec=0 0 1" start=yes init=0.01 k=200
coordinate 2 geometry=angle "groups=1 2 2 3" start=yes init=5 rate=100 k=50
coordinate 3 geometry=dihedral "groups=1 2 2 3 3 4" start=yes init=-5 k=50
coordinate 4 type=constant-force geometry=direction "groups=5 6" "dim=Y N Y" "vec=1 0 1" k=30
compare
set_mdp pull-xout-average=yes pull-fout-average=yes
compare
