# shellcheck shell=bash
# Both formats hold each series on its own steps, in the user's order, with waters whole.
source "$TARN_SOURCE/tests/run/peptide.sh"

set_mdp nsteps=7 nstxout=2 nstvout=2 nstfout=3 nstxout-compressed=1 tinit=10 continuation=yes
peptide -deffnm a -o a.trr
peptide -deffnm b -noconfout

for file in a.trr b.full.h5md; do
    expect_equal "positions of $file" "$(steps_of $file position)" "0 2 4 6"
    expect_equal "velocities of $file" "$(steps_of $file velocity)" "0 2 4 6"
    expect_equal "forces of $file" "$(steps_of $file force)" "0 3 6"
done
expect_equal "compressed frames" "$(steps_of a.h5md position)" "0 1 2 3 4 5 6 7"
expect_equal "their boxes" "$(steps_of a.h5md box)" "0 1 2 3 4 5 6 7"

# agree SERIES FILE FILE ALLOWED ROWS: the rows that both files have. Two runs may round their sums differently.
agree() {
    awk -v series="$1" -v allowed="$4" -v rows="$5" '
        $1 != series { next }
        NR == FNR { first[$2, $3, $4] = $0; next }
        ($2, $3, $4) in first {
            n++
            split(first[$2, $3, $4], other)
            for (c = 5; c <= 7; c++) if (!(($c - other[c]) ^ 2 <= allowed ^ 2)) wrong++
        }
        END { exit wrong || n != rows }' <("$dump" "$2") <("$dump" "$3") || fail "$1 differs between $2 and $3"
}
atoms=$(($(sed -n 2p conf.gro)))
agree box a.trr a.h5md 0 $((5 * 3))
agree position a.trr a.h5md 0.00049 $((4 * atoms))
agree position a.trr b.full.h5md 1e-4 $((4 * atoms))
agree velocity a.trr b.full.h5md 1e-2 $((4 * atoms))
agree force a.trr b.full.h5md 1 $((3 * atoms))
expect_equal "time between frames" "$("$dump" b.full.h5md | grep spacing)" "spacing 0.004"
expect_equal "time of step 7" "$("$dump" a.h5md | awk 'END { print $3 }')" 10.014
(($(stat -c %s a.h5md) < 8 * atoms * 8)) || fail "a.h5md takes more than 8 bytes an atom and frame"

# Step 0 is conf.gro, but for whole box lengths.
awk -v side="$(awk 'END { print $1 }' conf.gro)" -v atoms=$atoms '
    function off(d) { return d ^ 2 > 1e-10 }
    NR == FNR { line[FNR - 3] = $0; next }
    $1 == "position" && $2 == 0 {
        n++
        for (c = 0; c < 3; c++) {
            d = $(5 + c) - substr(line[$4], 21 + 8 * c, 8)
            if (off(d) && off(d - side) && off(d + side)) wrong++
        }
    }
    $1 == "position" && line[$4] ~ / OW/ { x = $5; y = $6; z = $7 }
    $1 == "position" && line[$4] ~ / HW/ && ($5 - x) ^ 2 + ($6 - y) ^ 2 + ($7 - z) ^ 2 > 0.01 { wrong++ }
    END { exit wrong || n != atoms }' conf.gro <("$dump" a.trr) || fail "a.trr has misplaced atoms"
