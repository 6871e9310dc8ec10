# shellcheck shell=bash
# What the scripts of this folder share: simulations of 125 waters, a folder each.
source "$TARN_SOURCE/tests/restart/water.sh"

# make_folder NAME KEY=VALUE...: with the input of this folder, but for these settings.
make_folder() {
    mkdir -p "$1"
    cp md.mdp conf.gro topol.top "$1"
    (cd "$1" && set_mdp "${@:2}")
}

# Three that differ in temperature and seeds.
folders=(a b c)
make_folders() {
    local k
    for k in 0 1 2; do
        make_folder "${folders[k]}" ref-t=$((300 + 4 * k)) gen-seed=$((3 + k)) ld-seed=$((7 + k))
    done
}

# launch_all FLAG...: as `launch`, and returns once each folder has a checkpoint.
launch_all() {
    local folder
    launch -multidir "${folders[@]}" -deffnm md "$@"
    for folder in "${folders[@]}"; do
        await "the first checkpoint of $folder" test -e "$folder/md.cpt"
    done
}

# exchanges_of LOG: all that it says of them, with the last statistics alone.
exchanges_of() {
    grep -E '^(Replica exchange at|Repl ex|Repl pr|Repl [0-9]+ <->|Accepted|Order After)' "$1"
    tac "$1" | sed '/^Replica exchange statistics/q' | grep '^Repl'
}
