# shellcheck shell=bash
# After an exchange, a folder goes on from the other's positions and box, with velocities for its own temperature, and
# without a jump in its conserved energy.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

set_mdp dt=0.00001 nsteps=3 nstxout=1 nstvout=1 nstcalcenergy=1 nstenergy=1 nstcomm=100 tau-t=1000 tau-p=1000
make_folder a ref-t=300
make_folder b ref-t=363 gen-seed=4
# With more room, the hotter one has the lower energy, so a swap is sure.
sed -i '$s/.*/1.62 1.62 1.62/' b/conf.gro
water -multidir a b -deffnm md -o md.trr -replex 2 2>job.err || fail "$(cat job.err)"
expect_in a/md.log "Repl ex  0 x  1"

# expect_taken FOLDER FROM SCALE
expect_taken() {
    awk -v scale="$3" 'NR == FNR { if ($2 == 2) for (c = 5; c <= 7; c++) value[$1, $4, c] = $c; next }
        $2 == 3 && $1 != "force" { n++
                  for (c = 5; c <= 7; c++) {
                      wanted = value[$1, $4, c] * ($1 == "velocity" ? scale : 1)
                      wrong += ($c - wanted) ^ 2 > ($1 == "velocity" ? 0.05 : 2e-4) ^ 2 } }
        END { exit wrong || n != 2 * 375 + 3 }' <("$dump" "$2/md.trr") <("$dump" "$1/md.trr") ||
        fail "$1 does not go on from $2"
    "$dump" "$1/md.edr" | awk -F'|' '{ value[$5, $1] = $7 }
        END { jump = value["Total Energy", 3] - value["Total Energy", 2]
              change = value["Conserved En.", 3] - value["Conserved En.", 2]
              print "the total energy jumps by", jump, "and the conserved one by", change
              exit !(jump ^ 2 > 20 ^ 2 && change ^ 2 < 0.2 ^ 2) }' || fail "the conserved energy of $1 jumps"
}

expect_taken a b 0.909091
expect_taken b a 1.1
