# shellcheck shell=bash
# `tarn check` and mdrun name the same problems, all at once, and check writes nothing.
source "$TARN_SOURCE/tests/run/peptide.sh"

# expect_problems "FLAGS" TEXT...: one error for each text.
expect_problems() {
    local flags command text status
    read -ra flags <<<"$1"
    shift
    for command in check mdrun; do
        status=0
        "$TARN" $command -nb cpu "${flags[@]}" 2>"$TARN_SCRATCH.$command" || status=$?
        expect_equal "exit status of $command" $status 1
    done
    cmp "$TARN_SCRATCH".{check,mdrun} || fail "check and mdrun differ"
    grep 'error: ' "$TARN_SCRATCH.check" >"$TARN_SCRATCH.errors"
    expect_equal "errors of ${flags[*]}" "$(wc -l <"$TARN_SCRATCH.errors")" $#
    for text; do expect_in "$TARN_SCRATCH.errors" "$text"; done
}

{ cat md.mdp && printf '%s\n' "awh = yes" "nstlist = often"; } >two.mdp
{ cat md.mdp && echo "rcoulumb = 1"; } >misspelt.mdp
touch md.log
before=$(ls -l --full-time)

expect_problems "-f two.mdp -p topol.top -plumed -ntomp x -e absent/md.edr" awh nstlist -plumed -ntomp absent/md.edr
expect_problems "-f misspelt.mdp -p topol.top -dd 2 1 1 -co conf.gro" "1 warning" -dd "also an input"
expect_problems "-deffnm absent/md -noconfout" absent/md{.tpr,.log,.edr,.cpt,_prev.cpt}
CUDA_VISIBLE_DEVICES=-1 "$TARN" check -f misspelt.mdp -p topol.top -deffnm md -maxwarn 1 | grep -q "No problems"
expect_equal files "$(ls -l --full-time)" "$before"
