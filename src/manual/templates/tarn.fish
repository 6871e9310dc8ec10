# Completion of tarn for fish.

function __tarn_offers
    set -l rows '
@COMPLETION_ROWS@
'
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l flag ''
    set -l n_values 0
    for word in $words[3..-1]
        if string match -qr -- '^-[-a-z]' $word
            set flag (string replace -r -- '^--' - $word)
            set n_values 0
        else
            set n_values (math $n_values + 1)
        end
    end
    set -l offers
    for row in (string split -n \n -- $rows | string match -- "$words[2]:*")
        set -l field (string split -m 4 : -- $row)
        if contains -- "$field[2]" "$flag"; and test -n "$field[3]"; and not string match -q -- '-*' "$typed"
            and test $n_values = 0 -o "$field[3]" = folders
            set -l values (string split -n ' ' -- $field[4])
            set -l ending (string join '|' -- / (string escape --style=regex -- $values))
            set -l paths (complete -C "__tarn_any_command $typed" | string match -er -- "(?:$ending)\$")
            switch $field[3]
                case words
                    string join \n -- $values
                case files folders
                    string join \n -- $paths
                case stems
                    string replace -r -- '\.[^./]*$' '' $paths
            end
            return
        end
        test -z "$field[2]"; or set -a offers $field[2]\t$field[5]
    end
    string join \n -- $offers
end

complete -c tarn -f -a '(__tarn_offers)'
