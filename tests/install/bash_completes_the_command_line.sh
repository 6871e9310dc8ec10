# shellcheck shell=bash
# The completion offers a command's own flags, and after a flag only what that takes.
source "$TARN_SOURCE/tests/support/script.sh"
# shellcheck source=/dev/null
source "$(dirname "$TARN")/manual/tarn.bash"
set +e # as in a terminal

# offers 'OFFER,OFFER...' WORD...: with the cursor after the last word.
offers() {
    COMP_WORDS=(tarn "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=()
    _tarn tarn "${COMP_WORDS[-1]}"
    local got
    got=$(printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -sd,)
    [[ $got == "$1" ]] || fail "after 'tarn ${*:2}' it offers '$got', and not '$1'"
}

mkdir left right
touch md.tpr "my run.tpr" md.mdp md.edr md.log md.xtc md.h5md

offers check,convert c
offers --version --v
offers -deffnm mdrun -def
offers --deffnm mdrun --def
offers -noappend mdrun -noa
offers -f,-help,-o,-version convert ""
offers auto,cpu,gpu mdrun -nb ""
offers gpu mdrun --nb g
offers "left,md.tpr,my run.tpr,right" mdrun -s ""
offers "md,my run" check -deffnm m
offers md.mdp mdrun -f m
offers md.h5md,md.xtc convert -f m
offers md.edr,md.log report m
offers left,right mdrun -multidir left ""
offers "" mdrun -nsteps ""
offers -maxh mdrun -cpi -maxh
