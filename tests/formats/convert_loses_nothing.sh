# shellcheck shell=bash
# `tarn convert` writes what the run itself would have written, rounds nothing twice, and destroys no file.
source "$TARN_SOURCE/tests/run/peptide.sh"
"$1" >names

convert() {
    "$TARN" convert -f "$1" -o "$2"
}

convert liquid.full.h5md a.trr
# H5MD has no lambda: 1/8, 2/8 and 3/8 have five bytes that are not zero.
expect_equal "bytes that differ" "$(cmp -l a.trr liquid.trr 2>&1 | wc -l)" 5
convert liquid.trr same.trr
cmp same.trr liquid.trr
convert liquid.full.h5md a.xtc 2>said
cmp a.xtc liquid.xtc
expect_in said "without velocities and forces"

convert liquid.h5md b.trr
convert liquid.h5md b.xtc
convert b.xtc c.trr
expect_equal "bytes changed by way of .xtc, but for the sign of zero" "$(cmp -l b.trr c.trr | grep -vc ' 200 *0$')" 0

convert ten.trr a.xtc
cmp '#a.xtc.1#' liquid.xtc
cmp a.xtc ten.xtc

head -c -8 liquid.xtc >cut.xtc
convert cut.xtc whole.xtc 2>said
expect_in said "the last frame is cut short"
expect_in said "Wrote 3 frames"

ln -s a.xtc link.xtc
cp names text.h5md
cp names text.trr
before=$(cksum ./*)
refused "is also the input" convert a.xtc ./a.xtc
refused "is also the input" convert link.xtc a.xtc
refused "cannot read the file" convert absent.h5md a.xtc
refused "not HDF5" convert text.h5md a.xtc
refused "not a .trr file" convert text.trr a.xtc
refused "no frame of the file has positions" convert liquid.forces.trr a.xtc
refused "cannot be created" convert liquid.h5md absent/a.xtc
refused ".xtc" convert liquid.trr a.h5md
expect_equal files "$(cksum ./*)" "$before"
