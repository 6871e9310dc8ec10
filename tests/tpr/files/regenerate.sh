#!/bin/bash
# Makes the .tpr files of this folder anew.
#
#   regenerate.sh GMX...
#
# Each GMX, a gmx or gmx_d of any release, writes common-YEAR-PRECISION.tpr. The last one also writes the other files,
# and should be of the newest release.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# [topology=FILE] grompp OUTPUT SYSTEM MDP [FLAG...]
grompp() {
    "$gmx" -quiet -nobackup grompp -o "$1.tpr" -c "$2.gro" -p "${topology:-$2.top}" -n "$2.ndx" -f "$3" -po "$scratch/out.mdp" \
        -maxwarn 20 "${@:4}"
}

# two_states OUTPUT MDP
two_states() {
    topology=two-states.top grompp "$1" zoo "$2" -r other-box.gro -rb restraint.gro
}

# pair OUTPUT MDP_LINE...
pair() {
    printf '%s\n' "ld-seed = 1" "${@:2}" > "$scratch/in.mdp"
    grompp "$1" pair "$scratch/in.mdp"
}

for gmx in "$@"; do
    about=$("$gmx" --version)
    year=$(sed -n 's/^GROMACS version: *\([0-9]*\).*/\1/p' <<< "$about")
    precision=$(sed -n 's/^Precision: *//p' <<< "$about")
    grompp "common-$year-${precision/single/mixed}" zoo common.mdp -r restraint.gro
    if [[ $year-$precision == 2022-double || $year-$precision == 2026-mixed ]]; then
        two_states "two-states-$year-$precision" two-states.mdp
    fi
done

for run in stochastic two-steps minimise decoupled annihilated; do
    grompp "$run" zoo "$run.mdp" -r other-box.gro
done

two_states one-state one-state.mdp

pair long-list "rcoulomb = 1.45" "rvdw = 1.45"
pair refused-buckingham "define = -DBUCKINGHAM"
pair refused-table "define = -DTABULATED"
pair refused-polarization "define = -DPOLARIZED"
pair refused-several "integrator = md-vv" "electric-field-y = 0.5 0 0 0" "free-energy = yes" \
    "fep-lambdas = 0 0.5 1" "init-lambda-state = 1" "acc-grps = A" "accelerate = 0 0 0.1" "IMD-group = A"
pair refused-pull "pull = yes" "pull-ngroups = 2" "pull-ncoords = 2" "pull-group1-name = A" "pull-group2-name = B" \
    "pull-coord1-groups = 1 2" "pull-coord2-geometry = transformation" "pull-coord2-expression = 2*x1"
pair refused-module "density-guided-simulation-active = true" "density-guided-simulation-group = A"
