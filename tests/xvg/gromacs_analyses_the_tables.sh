# shellcheck shell=bash
# gmx bar finds one free energy in the tables and in the blocks of the energy files, and nearly that in their histograms;
# gmx energy -odh gives the table back; and gmx wham reads both pull files.
source "$TARN_SOURCE/tests/xvg/beside_gromacs.sh"

# run_windows NAME
run_windows() {
    for window in 0 1; do
        set_mdp init-lambda-state=$window pull-coord1-init=0.0$window
        water -deffnm "$1$window"
    done
}

bar() {
    gmx bar -nbmin 2 -nbmax 2 -prec 4 "$@"
    awk '$1 == "total" { print 0, $6 }' gmx.out
}

add_states
add_pulling
set_mdp nsteps=80 nstenergy=40 "coul-lambdas=0 0.02" "bonded-lambdas=0 0.02" fep-lambdas= pull-coord1-rate=0 pull-nstxout=1 \
    dhdl-print-energy=no
run_windows table
bar -f table?.xvg >of_tables
gmx grompp -f md.mdp -n index.ndx -maxwarn 9 -o table1.tpr -po read.mdp
echo table1.tpr >runs.dat
for kind in x f; do
    echo table1_pull$kind.xvg >files.dat
    gmx wham -it runs.dat -i$kind files.dat -b 0 -bins 4 -min 0.2 -max 0.6 -hist counts_$kind.xvg
done
expect_rows_near counts_x.xvg counts_f.xvg 0 0
expect_equal "samples that wham counts" "$(rows_of counts_x.xvg | awk '{ n += $2 } END { print n }')" 81

set_mdp separate-dhdl-file=no
run_windows blocks
[[ ! -e blocks0.xvg ]] || fail "separate-dhdl-file = no leaves a table"
bar -g blocks?.edr >of_blocks
expect_rows_near of_tables of_blocks 0 2e-4
gmx energy -f blocks1.edr -s table1.tpr -odh back.xvg
expect_rows_near <(rows_of table1.xvg) <(rows_of back.xvg | awk '{ $1 = sprintf("%.4f", $1); print }') 1e-5 1e-5

set_mdp dh-hist-size=1000 dh-hist-spacing=0.005
run_windows counts
bar -g counts?.edr >of_counts
expect_rows_near of_tables of_counts 0 0.005
