# shellcheck shell=bash
# Steps and times stay exact in H5MD and the energy file past 2^31 and 2^32.
source "$TARN_SOURCE/tests/run/peptide.sh"

for power in 31 32; do
    step=$((1 << power))
    set_mdp init-step=$((step - 3)) nsteps=5 nstxout-compressed=2 nstcalcenergy=2 nstenergy=2
    peptide -deffnm $power -noconfout
    wanted=$(for s in $((step - 2)) $step $((step + 2)); do printf '%d %d.%03d\n' "$s" $((s / 500)) $((s % 500 * 2)); done)
    expect_equal frames "$("$dump" $power.h5md | awk '$1 == "position" && $4 == 0 { print $2, $3 }')" "$wanted"
    expect_equal energies "$("$dump" $power.edr | awk -F'|' '$5 == "Potential" { print $1, $2 }')" "$wanted"
done
refused "overflow the step counter" peptide -nsteps 9223372036854775807
