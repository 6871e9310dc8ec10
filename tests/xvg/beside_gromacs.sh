# shellcheck shell=bash
# The solute in a short run without noise, which mdrun and tarn can both make.
source "$TARN_SOURCE/tests/xvg/solute.sh"
source "$TARN_SOURCE/tests/protocol/gmx.sh"

set_mdp nsteps=8 coulombtype=reaction-field tcoupl=berendsen pcoupl=berendsen rlist=0.7 nstxout-compressed=0

# run_both FLAG...: as `theirs` and `ours`.
run_both() {
    rm -f theirs* ours*
    gmx grompp -f md.mdp -n index.ndx -maxwarn 9 -o md.tpr -po read.mdp
    gmx mdrun -nt 1 -s md.tpr -deffnm theirs "$@"
    mdrun -s md.tpr -deffnm ours "$@"
}
