# shellcheck shell=bash
# mdrun resumes an alchemical, pulled run from tarn's checkpoint, and tarn from mdrun's, with the groups' last centres.
source "$TARN_SOURCE/tests/xvg/beside_gromacs.sh"

add_states
add_pulling
set_mdp tcoupl=no pcoupl=no nsteps=20 pull-pbc-ref-prev-step-com=yes pull-print-com=yes
run_both -xvg xmgrace
gmx mdrun -nt 1 -s md.tpr -deffnm begun_by_them -nsteps 10
mdrun -s md.tpr -deffnm begun_by_them -cpi
mdrun -s md.tpr -deffnm begun_by_us -nsteps 10
gmx mdrun -nt 1 -s md.tpr -deffnm begun_by_us -cpi -noappend
for run in begun_by_{them,us}; do
    expect_rows_near <(tail -n 3 theirs.xvg) "$run.part0002.xvg" 1e-3 0.05
    expect_rows_near <(tail -n 3 theirs_pullx.xvg) "$run.part0002_pullx.xvg" 1e-4 1e-4
done
gmx grompp -f md.mdp -n index.ndx -maxwarn 9 -t ours.cpt -o next.tpr -po read.mdp
