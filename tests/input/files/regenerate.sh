#!/bin/bash
# Makes the .tpr files of this folder anew.
#
#   regenerate.sh GMX...
#
# Each GMX, a gmx or gmx_d of any release, writes states-YEAR.tpr. The last one also writes the other files, and should
# be of the newest release.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# grompp OUTPUT MDP
grompp() {
    "$gmx" -quiet -nobackup grompp -o "$1.tpr" -f "$2" -c chain.gro -p chain.top -n chain.ndx -r chain.gro \
        -rb moved.gro -po "$scratch/out.mdp" -maxwarn 5
}

for gmx in "$@"; do
    grompp "states-$("$gmx" --version | sed -n 's/^GROMACS version: *\([0-9]*\).*/\1/p')" states.mdp
done
grompp growth growth.mdp

sed 's/^pull-coord1-init.*/pull-coord1-geometry = transformation\npull-coord1-expression = t/; /^pull-coord1-groups/d' \
    growth.mdp > "$scratch/in.mdp"
grompp transformation "$scratch/in.mdp"
