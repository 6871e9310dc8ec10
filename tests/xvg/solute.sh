# shellcheck shell=bash
# What the scripts of this folder share: the waters of the restart tests, the first of which can be turned into another
# molecule, with groups to pull, and ways to compare tables.
source "$TARN_SOURCE/tests/restart/water.sh"

sed -i -e '/^\[ system \]/i\
[ moleculetype ]\
LIG 2\
[ atoms ]\
1 O 1 SOL OW  1 -0.82 16.0 O -0.4 16.0\
2 H 1 SOL HW1 1 0.41 1.008 H 0.2 1.008\
3 H 1 SOL HW2 1 0.41 1.008 H 0.2 1.008\
[ bonds ]\
1 2 1 0.1 200000 0.101 180000\
1 3 1 0.1 200000 0.101 180000\
[ angles ]\
2 1 3 1 109 300 100 200' -e 's/^SOL 125/LIG 1\nSOL 124/' topol.top

{
    echo "[ System ]" && seq 375
    echo "[ Sheet ]" && seq 151 225
    for name in A:0 B:1 C:6 D:31 E:26 F:27; do
        molecule=${name#*:}
        echo "[ ${name%:*} ]" && seq $((3 * molecule + 1)) $((3 * molecule + 3))
    done
} >index.ndx
water_flags+=(-n index.ndx)
pull_groups=(A B C D E F Sheet)

add_states() {
    set_mdp free-energy=yes init-lambda-state=1 "coul-lambdas=0 0.4 1 1" "bonded-lambdas=0 0.1 0.5 1" \
        "fep-lambdas=0 0.2 0.3 1" calc-lambda-neighbors=-1 nstdhdl=4 dhdl-print-energy=potential
}

# coordinate NUMBER KEY=VALUE...
coordinate() {
    local number=$1
    shift
    set_mdp "${@/#/pull-coord$number-}" "pull-ncoords=$number"
}

add_pulling() {
    local g
    set_mdp pull=yes pull-ngroups=${#pull_groups[@]} pull-nstxout=5 pull-nstfout=1
    for g in "${!pull_groups[@]}"; do
        set_mdp "pull-group$((g + 1))-name=${pull_groups[g]}"
    done
    coordinate 1 geometry=distance "groups=1 2" start=yes init=0.02 rate=0.5 k=500
}

rows_of() {
    grep -v '^[#@]' "$1"
}

times_of() {
    rows_of "$1" | awk '{ print $1 + 0 }' | xargs
}

# expect_rows_near FILE FILE RELATIVE ABSOLUTE: the same times and columns.
expect_rows_near() {
    awk -v relative="$3" -v absolute="$4" 'function abs(x) { return x < 0 ? -x : x }
        NR == FNR { row[++n] = $0; next }
        { m++; if (split(row[m], wanted) != NF || $1 != wanted[1]) bad = bad " row " m
          for (c = 2; c <= NF; c++)
              if ($c !~ /^-?[0-9]/ || abs($c - wanted[c]) > absolute + relative * abs(wanted[c]))
                  bad = bad " (row " m ", column " c ": " $c " for " wanted[c] ")" }
        END { if (bad) print bad; exit bad != "" || n != m || n == 0 }' <(rows_of "$1") <(rows_of "$2") ||
        fail "the rows of $2 are not those of $1"
}

# expect_same_table FILE FILE RELATIVE ABSOLUTE: and the same header, but for comments.
expect_same_table() {
    diff <(grep '^@' "$1") <(grep '^@' "$2") || fail "the header of $2 is not that of $1"
    expect_rows_near "$@"
}
