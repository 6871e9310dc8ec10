# Completion of tarn for bash.
# shellcheck shell=bash

_tarn_rows='
@COMPLETION_ROWS@
'

# _tarn_value KIND VALUES: what may follow a flag and begins with $typed.
_tarn_value() {
    local extension
    case $1 in
    words) compgen -W "$2" -- "$typed" ;;
    files | stems | folders)
        compgen -d -- "$typed"
        for extension in $2; do
            compgen -f -X "!*$extension" -- "$typed"
        done | if [[ $1 == stems ]]; then sed 's/\.[^.]*$//'; else cat; fi
        ;;
    esac
}

_tarn() {
    local typed=$2 command='' flag='' n_values=0 at of word kind values words=() IFS=$' \t\n'
    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
    for ((at = 2; at < COMP_CWORD; at++)); do
        if [[ ${COMP_WORDS[at]} == -[-a-z]* ]]; then
            flag=${COMP_WORDS[at]/#--/-} n_values=0
        else
            n_values=$((n_values + 1))
        fi
    done
    while IFS=: read -r of word kind values _; do
        [[ $of == "$command" ]] || continue
        if [[ $word == "$flag" && $kind && $typed != -* && ($n_values == 0 || $kind == folders) ]]; then
            [[ $kind == words ]] || compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(_tarn_value "$kind" "$values")
            return
        fi
        [[ $command && $typed == --* ]] && word=-$word
        words+=("$word")
    done <<<"$_tarn_rows"
    mapfile -t COMPREPLY < <(compgen -W "${words[*]}" -- "$typed")
}

complete -F _tarn tarn
