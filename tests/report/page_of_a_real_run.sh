# shellcheck shell=bash
# The page is found by any of a run's names, agrees with gmx energy, keeps the user's text as text, and harms no file.
source "$TARN_SOURCE/tests/run/peptide.sh"

report() {
    "$TARN" report "$@" >said 2>&1
}

# mean_on PAGE TERM
mean_on() {
    sed -n "s|^<tr><th>$2</th><td>\([^<]*\)<.*|\1|p" "$1" | sed 's/−/-/' | tr -cd '0-9.-'
}

markup='<img/src="x"/onerror='\''y'\''>&amp'
sed -i '/^\[ *system *\]/,/^\[ *molecules *\]/{/^[^[]/d}' topol.top
sed -i "/^\[ *system *\]/a ${markup//&/\\&} %s%n" topol.top
printf '[ %s ]\n%s\n[ rest ]\n%s\n' "$markup" "$(seq 90)" "$(seq 91 2925)" >index.ndx
set_mdp nsteps=60 nstenergy=4 nstcalcenergy=2 "tc-grps=$markup rest" "tau-t=1 1" "ref-t=300 300" "<u>odd=1"
name='<b>[a]*"&'
peptide -n index.ndx -maxwarn 1 -deffnm "$name" 2>stderr
cp "$name.edr" ener.edr
cp "$name.log" md.log
cksum ./*.edr ./*.log >before

report "$name"
page="$name.html"
! grep -e '<img' -e '<u>' -e '<b>\[a' -e 'src="' "$page" || fail "the user's text became markup"
! grep -i -e '<script' -e 'href=' -e 'url(' -e '@import' "$page" || fail "the page is not self-contained"
escaped='&#60;img/src=&#34;x&#34;/onerror=&#39;y&#39;&#62;&#38;amp'
for text in "system\">$escaped %s%n<" "<th>T-$escaped<" '<title>&#60;b&#62;[a]*&#34;&#38;:' "&#60;u&#62;odd" \
    ">Finished<" "<h3>Temperature<" "<h3>Pressure<" "<h3>Density<" "<h3>Drift" "<th>Pairs<" "ns/day"; do
    expect_in "$page" "$text"
done
expect_in said "1 thing to look at"

for given in "" md md.log ener.edr . "-e ener.edr -g md.log"; do
    # shellcheck disable=SC2086
    report $given -b 0 -o named.html
    expect_in named.html "31 samples in 16 frames"
    expect_in named.html ">Finished<"
done
if command -v gmx >/dev/null; then
    mean=$(echo Temperature | gmx energy -f ener.edr -o t.xvg 2>/dev/null | awk '$1 == "Temperature" { print $2 }')
    awk -v theirs="$mean" -v ours="$(mean_on named.html Temperature)" 'BEGIN { exit (theirs - ours) ^ 2 > 0.5 ^ 2 }' ||
        fail "gmx energy finds a mean of $mean K"
fi

echo "<p>mine</p>" | tee md.html >other.html.part
! report || fail "a page of the user's was overwritten"
expect_in said "not an earlier report"
! report -o other.html || fail "a file of the user's served as the draft"
expect_equal "the user's files" "$(cat md.html other.html.part | xargs)" "<p>mine</p> <p>mine</p>"
! report absent || fail "a run without files has a page"
cksum ./*.edr ./*.log | cmp - before || fail "the run's files have changed"

# A part that an older run left behind is not joined to this one.
sed 's/^Started: *20../Started:    1999/' md.log >md.part0002.log
report md -o named.html
expect_in said "older run was left out. md.part0002.log"

# GROMACS's files, in double precision, with a second part appended.
command -v gmx_d >/dev/null || exit 0
copy_input peptide
set_mdp nsteps=12 nstenergy=1 nstcalcenergy=1 pcoupltype=semiisotropic "ref-p=2 3" "compressibility=4.5e-5 4.5e-5"
gmx_d grompp -f md.mdp -c conf.gro -p topol.top -o theirs.tpr -maxwarn 9 >gmx.out 2>&1
for _ in 1 2; do
    gmx_d mdrun -deffnm theirs -nt 1 -nsteps 6 -cpi theirs.cpt >gmx.out 2>&1
done
report theirs
for text in "run by GROMACS" ">Finished<" "<li>2925 atoms<" "V-rescale at 300 K" "<dd>2 2 3<" "<th>Force<" \
    "Over 13 samples" "<li>2 parts<" "width:100.0%\"></i></div>"; do
    expect_in theirs.html "$text"
done
