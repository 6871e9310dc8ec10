# shellcheck shell=bash
# What the scripts of this folder share: 125 waters with every output on, and ways to run, stop and compare them.
source "$TARN_SOURCE/tests/run/checks.sh"

cat >topol.top <<'END'
[ defaults ]
1 2 no
[ atomtypes ]
O 16.0 0 A 0.3166 0.65
H 1.008 0 A 0 0
[ moleculetype ]
SOL 2
[ atoms ]
1 O 1 SOL OW  1 -0.82 16.0
2 H 1 SOL HW1 1 0.41 1.008
3 H 1 SOL HW2 1 0.41 1.008
[ settles ]
1 1 0.1 0.1633
[ exclusions ]
1 2 3
2 1 3
3 1 2
[ system ]
water
[ molecules ]
SOL 125
END

awk 'BEGIN {
    print "water\n375"
    split("OW HW1 HW2", name)
    for (m = 0; m < 125; m++)
        for (k = 0; k < 3; k++) {
            x[0] = m % 5; x[1] = int(m / 5) % 5; x[2] = int(m / 25)
            for (d = 0; d < 3; d++)
                x[d] = 0.1 + 0.32 * x[d]
            x[m * m % 7 % 3] += k ? (m % 2 ? 0.058 : -0.058) : 0
            x[(m * m % 7 + 1) % 3] += k ? (k == 1 ? 0.082 : -0.082) : 0
            printf "%5dSOL  %5s%5d%8.3f%8.3f%8.3f\n", m + 1, name[k + 1], 3 * m + k + 1, x[0], x[1], x[2]
        }
    print "1.6 1.6 1.6"
}' >conf.gro

: >md.mdp
set_mdp dt=0.002 nsteps=60 gen-vel=yes gen-temp=300 gen-seed=3 ld-seed=7 coulombtype=PME rcoulomb=0.6 rvdw=0.6 \
    verlet-buffer-tolerance=-1 rlist=0.65 nstlist=10 \
    tcoupl=v-rescale tc-grps=System tau-t=0.5 ref-t=300 nsttcouple=4 \
    pcoupl=C-rescale tau-p=5 ref-p=1 compressibility=4.5e-5 nstpcouple=4 nstcomm=4 \
    nstxout-compressed=3 nstxout=6 nstvout=6 nstfout=12 nstcalcenergy=4 nstenergy=8 nstlog=24

water_flags=(-f md.mdp -c conf.gro -p topol.top -maxwarn 3 -reprod)

water() {
    mdrun "${water_flags[@]}" "$@"
}

# await WHAT COMMAND...: until it succeeds.
await() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for $what"
        sleep 0.01
    done
}

# Sets `ranks` to the processes of the job, once all are there.
find_ranks() {
    ranks=("$job")
    ((TARN_RANKS == 1)) || mapfile -t ranks < <(pgrep -P "$job")
    ((${#ranks[@]} == TARN_RANKS))
}

# launch FLAG...: in the background, as `job`, with its messages in job.err.
launch() {
    local launcher=()
    ((TARN_RANKS == 1)) || launcher=("$TARN_MPIRUN" -n "$TARN_RANKS")
    : >job.err
    "${launcher[@]}" "$TARN" mdrun -nb "$TARN_NB" "${water_flags[@]}" "$@" 2>job.err &
    job=$!
    trap 'kill "$job" 2>/dev/null || true' EXIT
    await "the run to start" grep -q 'Running on' job.err
    find_ranks || ranks=()
}

has_ended() {
    ! kill -0 "$job" 2>/dev/null
}

# expect_exit STATUS: of the job.
expect_exit() {
    local status=0
    await "the job to end, which said: $(cat job.err)" has_ended
    wait "$job" || status=$?
    trap - EXIT
    [[ $status == "$1" ]] || fail "exit status $status, not $1: $(cat job.err)"
}

# checkpoint_step FILE: from the header that GROMACS reads.
checkpoint_step() {
    od -An -v -N 256 -t u4 --endian=big "$1" | xargs | awk '{
        at = 2
        for (string = 0; string < 6; string++)
            at += 1 + int(($at + 3) / 4)
        printf "%.0f\n", $(at + 5) * 4294967296 + $(at + 6) }'
}

# expect_same_run NAME NAME: in every byte of every output.
expect_same_run() {
    local ending
    for ending in .{edr,gro,xtc,trr,h5md,full.h5md,xvg} _pull{x,f}.xvg; do
        [[ ! -e $1$ending && ! -e $2$ending ]] || cmp "$1$ending" "$2$ending" || fail "$2$ending differs"
    done
}

# refused_untouched TEXT FLAG...: and no file of the run `md` is made, renamed or changed.
refused_untouched() {
    local text=$1 before
    shift
    before=$(cksum ./*md*)
    refused "$text" water -deffnm md "$@"
    expect_equal "files after a refusal" "$(cksum ./*md*)" "$before"
}

# expect_velocities_near FILE FILE STEP TOLERANCE
expect_velocities_near() {
    awk -v step="$3" -v tolerance="$4" '$1 != "velocity" || $2 != step { next }
         NR == FNR { for (c = 5; c <= 7; c++) value[$4, c] = $c; next }
         { n++; for (c = 5; c <= 7; c++) if (($c - value[$4, c]) ^ 2 > worst) worst = ($c - value[$4, c]) ^ 2 }
         END { print "velocities differ by", sqrt(worst); exit n != 375 || sqrt(worst) > tolerance }' \
        <("$dump" "$1") <("$dump" "$2") || fail "$1 and $2 part by step $3"
}
