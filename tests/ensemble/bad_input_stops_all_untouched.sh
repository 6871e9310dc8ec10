# shellcheck shell=bash
# A problem in one folder, or of the folders together, is named once, and no simulation writes anything.
source "$TARN_SOURCE/tests/ensemble/folders.sh"

make_folders
before=$(ls a b c)
refused "cannot use 'd'" water -multidir a d
refused "the simulation in a would write this file too" water -multidir a b ./a/
refused "the simulation in a would write this file too" water -multidir a b -e ../ener.edr
for folder in a c; do
    echo "pbc = nonsense" >>$folder/md.mdp
    refused "$folder/md.mdp:" water -multidir a b c
    sed -i /nonsense/d $folder/md.mdp
done

cp a/md.mdp c
"$TARN" check "${water_flags[@]}" -multidir a b c >check.out 2>check.err
expect_equal "the verdict" "$(cat check.out)" "No problems: mdrun would start."
expect_equal "notes on seeds" "$(grep -o '^.*ld-seed of that in a' check.err | cut -c 1-3)" "[c]"
rm a/conf.gro c/topol.top
"$TARN" check "${water_flags[@]}" -multidir a b c 2>check.err && fail "check passed without input"
expect_equal "folders with errors" "$(grep 'error: ' check.err | cut -c 1-3 | sort -u | xargs)" "[a] [c]"
make_folders
expect_equal "files" "$(ls a b c)" "$before"
