# shellcheck shell=bash
# docs/options.md is what the table of flags gives today. It and the manual page hold every flag of the help.
source "$TARN_SOURCE/tests/support/script.sh"
manual=$(dirname "$TARN")/manual

diff "$TARN_SOURCE/docs/options.md" "$manual/options.md" || fail "docs/options.md is stale: build the target options-page"
! grep '^@' "$manual"/{options.md,tarn.*,_tarn} || fail "a marker was not filled in"

for command in mdrun convert report; do
    "$TARN" "$command" -h
done | sed -nE 's/^  (-[][a-z_]+).*/\1/p' >flags
(($(wc -l <flags) > 50)) || fail "the help has too few flags"
sed -E 's/\\f[BIR]//g; s/\\-/-/g; s/^\.B //; s/ .*//' "$manual/tarn.1" >first_words
while read -r flag; do
    grep -qF -- "\`$flag\`" "$manual/options.md" || fail "docs/options.md lacks $flag"
    grep -qxF -- "$flag" first_words || fail "the manual page lacks $flag"
done <flags

grep -oE '\]\([a-z-]+\.md' "$manual/options.md" | cut -c3- | while read -r page; do
    [[ -f $TARN_SOURCE/docs/$page ]] || fail "the table of flags points to $page, which is gone"
done
