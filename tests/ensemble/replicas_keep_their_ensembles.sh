# shellcheck shell=bash
# Exchanged replicas keep their own distributions. The energy of springs over kT, and pV over kT of an ideal gas, are
# gamma variates of known shape, which is both their mean and their variance. The baths are slow beside the exchanges,
# so that a wrong rule shows.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

n_atoms=8
cat >topol.top <<END
[ defaults ]
1 1 no
[ atomtypes ]
X 10.0 0 A 0 0
[ moleculetype ]
X 0
[ atoms ]
1 X 1 X X 1 0 10.0
#ifdef SPRINGS
[ position_restraints ]
1 1 1000 1000 1000 2500 2500 2500
#endif
[ system ]
free atoms
[ molecules ]
X $n_atoms
END
awk -v n=$n_atoms 'BEGIN {
    print "atoms\n" n
    for (i = 0; i < n; i++)
        printf "%5dX    %5s%5d%8.3f%8.3f%8.3f\n", i + 1, "X", i + 1, 0.5 + i % 2, 0.5 + int(i / 2) % 2, 0.5 + int(i / 4)
    print "2 2 2" }' >conf.gro
: >md.mdp
set_mdp integrator=sd dt=0.005 nsteps=80000 tc-grps=System tau-t=0.5 ld-seed=7 gen-vel=yes gen-seed=3 comm-mode=none \
    rcoulomb=0.1 rvdw=0.1 verlet-buffer-tolerance=-1 rlist=0.1 nstlist=100 nstcalcenergy=37 nstenergy=37 nstlog=0

# expect_gamma FOLDER TERM KELVIN SHAPE: within 3.5 standard errors, from the means of 40 blocks.
expect_gamma() {
    "$dump" "$1/md.edr" | awk -F'|' -v term="$2" -v kt="$3" -v shape="$4" -v folder="$1" '
        function score(sums,  b, mean, squares) {
            for (b = 0; b < 40; b++) { mean += sums[b] / size / 40; squares += (sums[b] / size) ^ 2 / 40 }
            return (mean - shape) / sqrt((squares - mean ^ 2) / 39)
        }
        $5 == term && $2 >= 10 { x[n++] = $7 / (0.0083144626 * kt) }
        END {
            size = int(n / 40)
            for (i = 0; i < 40 * size; i++) { first[int(i / size)] += x[i]; second[int(i / size)] += (x[i] - shape) ^ 2 }
            printf "%s: mean and variance are off by %.1f and %.1f standard errors\n", folder, score(first), score(second)
            exit !(size > 10 && score(first) ^ 2 < 3.5 ^ 2 && score(second) ^ 2 < 3.5 ^ 2) }' ||
        fail "$2 in $1 has left its distribution"
}

# sample TERM SHAPE "KELVIN..." "STATE..." FLAG...
sample() {
    local kelvin states k
    read -ra kelvin <<<"$3"
    read -ra states <<<"$4"
    for k in 0 1 2; do
        make_folder "${folders[k]}" ref-t="${kelvin[k]}" ${4:+"init-lambda-state=${states[k]}"}
    done
    water -multidir "${folders[@]}" -deffnm md -r conf.gro -replex 10 -reseed 5 -nobackup "${@:5}" 2>job.err ||
        fail "$(cat job.err)"
    awk '/Transition Matrix/ { getline; getline; exit !($2 < 0.9) }' a/md.log || fail "hardly any exchange was accepted"
    for k in 0 1 2; do
        expect_gamma "${folders[k]}" "$1" "${kelvin[k]}" "$2"
    done
}

set_mdp pcoupl=C-rescale ref-p=50 compressibility=0.02 tau-p=1 nstpcouple=1
sample pV $((n_atoms + 1)) "300 400 530" ""
set_mdp pcoupl=no define=-DSPRINGS
sample Potential $((3 * n_atoms / 2)) "300 390 500" ""
set_mdp free-energy=yes "restraint-lambdas=0 0.2 0.4 1" nstdhdl=0
sample Potential $((3 * n_atoms / 2)) "300 300 300" "0 2 3"
sample Potential $((3 * n_atoms / 2)) "300 400 350" "2 0 3" -nex 9
