# shellcheck shell=bash
# The tables have mdrun's names, and are backed up, refused and numbered like the other outputs.
source "$TARN_SOURCE/tests/xvg/solute.sh"

expect_tables() {
    expect_equal "tables" "$(LC_ALL=C sh -c 'echo *.xvg')" "$1"
    rm ./*.xvg
}

add_states
add_pulling
set_mdp nsteps=8 coulombtype=reaction-field pull-nstxout=4
water
expect_tables "dhdl.xvg pullf.xvg pullx.xvg"
water -deffnm named -dhdl a -px b.xvg
expect_tables "a.xvg b.xvg named.xvg"
refused "also another output" water -px same -pf same
cp index.ndx kept.ndx
ln -s index.ndx link.xvg
refused "also an input" water -dhdl link.xvg
cmp index.ndx kept.ndx
rm link.xvg

echo old >md_pullx.xvg
water -deffnm md -nsteps 4
expect_equal "backup" "$(cat '#md_pullx.xvg.1#')" old
mv md_pullf.xvg away
refused_untouched "it is missing" -cpi
mv away md_pullf.xvg
set_mdp init-lambda-state=2
refused_untouched "another state" -cpi
set_mdp init-lambda-state=1
first_part=$(cksum md*.xvg)
water -deffnm md -cpi -noappend
expect_equal "first part" "$(cksum md.xvg md_pull?.xvg)" "$first_part"
expect_equal "second part" "$(times_of md.part0002.xvg) $(times_of md.part0002_pullx.xvg)" "0.008 0.016 0.008 0.016"
expect_tables "md.part0002.xvg md.part0002_pullf.xvg md.part0002_pullx.xvg md.xvg md_pullf.xvg md_pullx.xvg"

set_mdp pull-nstfout=0 # mdrun would write both of the others into one file
water -deffnm lone
expect_tables "lone.xvg lone_pullx.xvg"

set_mdp integrator=steep nsteps=2 tcoupl=no pcoupl=no gen-vel=no
water -deffnm em
expect_equal "tables of a minimiser" "$(echo ./*.xvg)" "./*.xvg"
[[ $(terms_of em.edr) != */dl* ]] || fail "a minimiser states dH/dlambda"
