# shellcheck shell=bash
# The log tells what ran and how fast, and ends with the line that scripts look for.
source "$TARN_SOURCE/tests/run/peptide.sh"

set_mdp nstlog=4 nstcalcenergy=5
peptide -deffnm "it's md" -nsteps 10 -resetstep 4 -timing -v -nstlist 80 -ntomp 1 2>stderr
log="it's md.log"

for text in "-deffnm 'it'\\''s md' -nsteps 10" "Running on the ${TARN_NB^^}" "$TARN_RANKS rank" "1 thread a rank" \
    "note: -nstlist has no effect" "-nsteps 10 replaces" "2925 atoms, 10 steps of 2 fs" "Decomposition:" \
    "PME of the mdp: order 4" "PME as run:" "Pair list:" "Averages over 3 samples" "Conserved energy drift:" \
    "From start to the end of the first step:" "Timed: the last 6 steps" "Time by stage" \
    "Thermostat:     v-rescale" "System is held at 300 K" "Barostat:       C-rescale, isotropic" "943 rigid waters"; do
    expect_in "$log" "$text"
done
grep -q '^ *rcoulomb *= 0.9' "$log" || fail "the log lacks the parameters"
[[ $TARN_NB == cpu ]] || expect_in "$log" "Peak GPU memory"
expect_equal "logged steps" "$(awk 'heading { print $1 } { heading = $1 == "Step" }' "$log" | xargs)" "0 4 8 10"

expect_equal "last line" "$(tail -n 1 "$log")" "$(grep '^Performance:' stderr)"
tail -n 1 "$log" | awk '{ exit !($2 > 0 && ($2 * $4 / (86.4 * 2) - 1) ^ 2 < 1e-4) }' ||
    fail "ns/day and ms/step disagree"
expect_equal "summaries on stderr" "$(grep -c 'Running on' stderr)" 1
grep -q 'step [1-4] of 10, .* ns/day, .* left' stderr || fail "-v shows no progress"

peptide -deffnm quiet -nsteps 6 -resethway 2>stderr
expect_in quiet.log "Timed: the last 3 steps"
! grep -q ' left' stderr quiet.log || fail "progress was not asked for"
expect_equal "tables of stages without -timing" "$(grep -c 'Time by stage' quiet.log)" "$([[ $TARN_NB == cpu ]] && echo 1 || echo 0)"
